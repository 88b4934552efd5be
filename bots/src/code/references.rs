//! Finds the files that a source file uses.

use std::collections::HashMap;

use super::{Source, Sources};
use crate::Language;
use crate::files::paths::{
    self, distance, extension_of, folder_of, folders_above, join, name_of, stem_of,
};

/// More files than this with one name or class are not told apart.
const MAX_NAMESAKES: usize = 20;
/// How many folders a Python import is followed up or down.
const MAX_PACKAGE_DEPTH: usize = 8;

#[derive(Clone, Debug)]
pub struct Reference {
    pub path: String,
    pub is_included: bool,
    /// What the code says and what it should say, if only Windows, macOS or a bundler finds it.
    pub misspelling: Option<(String, String)>,
}

/// Looks files up by what code calls them.
pub(super) struct Index<'a> {
    sources: &'a Sources,
    /// In lower case.
    by_stem: HashMap<String, Vec<&'a str>>,
    by_class: HashMap<&'a str, Vec<&'a str>>,
}

impl<'a> Index<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        let mut index = Self { sources, by_stem: HashMap::new(), by_class: HashMap::new() };
        for (path, source) in sources.iter() {
            index.by_stem.entry(stem_of(path).to_lowercase()).or_default().push(path);
            for class in &source.facts.java.classes {
                index.by_class.entry(class).or_default().push(path);
            }
        }
        index.by_stem.values_mut().for_each(|paths| paths.truncate(MAX_NAMESAKES));
        index.by_class.values_mut().for_each(|paths| paths.truncate(MAX_NAMESAKES));
        index
    }

    pub fn references(&self, from: &str, source: &Source) -> Vec<Reference> {
        let imports = source.facts.imports.iter();
        let paths: Vec<String> = match source.language {
            Language::Python => imports.flat_map(|name| self.python_modules(from, name)).collect(),
            Language::Rust => imports.filter_map(|name| self.rust_module(from, name)).collect(),
            Language::Java => self.java_classes(from, source),
            Language::JavaScript => {
                return imports.filter_map(|it| self.script(from, it)).collect();
            }
            Language::C | Language::Cpp => {
                return imports.flat_map(|written| self.header(from, written)).collect();
            }
        };
        paths.into_iter().map(Reference::to).collect()
    }

    /// A module and the packages on the way to it, from the nearest folder that has any.
    fn python_modules(&self, from: &str, dotted_name: &str) -> Vec<String> {
        let first = dotted_name.split('.').next().unwrap_or_default();
        let in_folder = |folder: &str| {
            let (mut module, mut found) = (folder.to_owned(), Vec::new());
            for part in dotted_name.split('.').take(MAX_PACKAGE_DEPTH) {
                module = join(&module, part);
                found.extend([format!("{module}.py"), format!("{module}/__init__.py")]);
            }
            found.retain(|path| self.sources.get(path).is_some());
            found
        };
        let folders = folders_above(from).take(MAX_PACKAGE_DEPTH).filter(|_| !first.is_empty());
        folders.map(in_folder).find(|found| !found.is_empty()).unwrap_or_default()
    }

    fn rust_module(&self, from: &str, name: &str) -> Option<String> {
        let places = [format!("{}/{name}.rs", stem_of(from)), format!("{name}.rs")];
        let mut places = places.into_iter().chain([format!("{name}/mod.rs")]);
        places.find_map(|it| Some(paths::beside(from, &it)).filter(|it| self.sources.has(it)))
    }

    fn java_classes(&self, from: &str, source: &Source) -> Vec<String> {
        let (facts, own) = (&source.facts, &source.facts.java);
        let named = facts.words.iter().filter(|word| !own.classes.contains(word));
        let mut used = Vec::new();
        for paths in named.filter_map(|word| self.by_class.get(word.as_str())) {
            // Several packages may have a class of one name, and an older copy may repeat a class.
            let mut nearest_first = paths.clone();
            nearest_first.sort_by_key(|path| (distance(from, path), path.len()));
            let mut packages = Vec::new();
            for path in nearest_first {
                let package = self.sources.get(path).map_or("", |it| &it.facts.java.package);
                let is_named = facts.words.contains(package.rsplit('.').next().unwrap_or_default());
                if (package == own.package || is_named) && !packages.contains(&package) {
                    packages.push(package);
                    used.push(path.to_owned());
                }
            }
        }
        used
    }

    fn script(&self, from: &str, written: &str) -> Option<Reference> {
        let wanted =
            paths::follow(folder_of(from), written).filter(|_| written.starts_with('.'))?;
        let endings = ["", ".js", ".mjs", ".cjs", "/index.js"];
        let (ending, path) = endings
            .into_iter()
            .find_map(|ending| Some((ending, self.ignoring_case(&format!("{wanted}{ending}"))?)))?;
        // `require` needs no ending.
        let needs_ending = self.sources.get(from).is_some_and(|it| it.facts.is_es_module);
        let is_right = path == format!("{wanted}{ending}") && (ending.is_empty() || !needs_ending);
        let misspelling = (!is_right).then(|| (written.to_owned(), relative_path(from, path)));
        Some(Reference { misspelling, ..Reference::to(path.to_owned()) })
    }

    /// A header, and the source file of the same name that goes with it.
    fn header(&self, from: &str, written: &str) -> Vec<Reference> {
        let with_slashes = written.replace('\\', "/");
        let namesakes = self.namesakes(&with_slashes);
        let beside = paths::follow(folder_of(from), written).and_then(|it| self.ignoring_case(&it));
        let same_name = |path: &&str| name_of(path).eq_ignore_ascii_case(name_of(&with_slashes));
        let elsewhere = namesakes.clone().filter(same_name).min_by_key(|it| distance(from, it));
        let Some(header) = beside.or(elsewhere.filter(|_| !written.starts_with(".."))) else {
            return Vec::new();
        };
        let is_right = beside
            .is_some_and(|it| paths::follow(folder_of(from), written).as_deref() == Some(it))
            || header.ends_with(written);
        let is_right = is_right && with_slashes == written;
        let misspelling = (!is_right).then(|| (written.to_owned(), relative_path(from, header)));
        let is_body = |path: &&str| {
            let is_program = self.sources.get(path).is_some_and(|it| it.facts.has_main);
            *path != header
                && !is_program
                && matches!(&*extension_of(path), "c" | "cpp" | "cc" | "cxx")
        };
        let body = namesakes.filter(is_body).min_by_key(|path| distance(from, path));
        let included = Reference { path: header.to_owned(), is_included: true, misspelling };
        [included].into_iter().chain(body.map(|path| Reference::to(path.to_owned()))).collect()
    }

    fn ignoring_case(&self, wanted: &str) -> Option<&'a str> {
        let matching = self.namesakes(wanted).filter(|path| path.eq_ignore_ascii_case(wanted));
        matching.max_by_key(|path| *path == wanted)
    }

    fn namesakes(&self, path: &str) -> impl Iterator<Item = &'a str> + Clone {
        self.by_stem.get(&stem_of(path).to_lowercase()).into_iter().flatten().copied()
    }
}

impl Reference {
    fn to(path: String) -> Self {
        Self { path, is_included: false, misspelling: None }
    }
}

/// How the file `from` names the file `to`.
fn relative_path(from: &str, to: &str) -> String {
    let ways = folders_above(from).enumerate();
    let way =
        ways.filter_map(|(steps_up, folder)| Some((steps_up, paths::within(folder, to)?))).next();
    match way.unwrap_or_default() {
        (0, rest) => format!("./{rest}"),
        (steps_up, rest) => format!("{}{rest}", "../".repeat(steps_up)),
    }
}
