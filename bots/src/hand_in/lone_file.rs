//! A source file that is given by itself, and the files near it that it imports.

use std::collections::BTreeSet;
use std::path::Path;

use crate::code::{Source, Sources, language_of};
use crate::files::{File, FileTree, Links, paths};
use crate::{Language, MAX_ENTRY_BYTES, Reason};

/// Keeps `main` and the sources that it uses. Data files are never taken along, since the folder
/// may hold other people's.
pub fn keep_imports(tree: &mut FileTree, main: &str) {
    let sources = Sources::scan(tree);
    let used = sources.reached_from([main]);
    let literals =
        used.iter().filter_map(|path| sources.get(path)).flat_map(|it| &it.facts.literals);
    let written: BTreeSet<String> = literals.filter_map(|it| paths::follow("", it)).collect();
    let is_named = |path: &&str| !used.contains(path) && written.contains(*path);
    let named: Vec<String> = tree.paths().filter(is_named).map(String::from).collect();
    tree.files.retain(|path, _| used.contains(path.as_str()));
    (tree.left_out, tree.is_cut_short) = (Vec::new(), false);
    named.into_iter().for_each(|path| tree.leave_out(path, Reason::NotGiven));
}

pub fn with_neighbours(name: &str, file: File, folder: &Path, links: Links) -> FileTree {
    let mut tree = neighbours(name, &file, folder, links);
    tree.files.insert(name.to_owned(), file);
    tree
}

/// The files beside a source file, and those in the subfolders that it names.
fn neighbours(name: &str, file: &File, folder: &Path, links: Links) -> FileTree {
    let content = (file.bytes <= MAX_ENTRY_BYTES as u64).then(|| file.read(name).ok()).flatten();
    let Some(source) = content.and_then(|content| Source::new(name, &content)) else {
        return FileTree::default();
    };
    let named = source.facts.imports.iter().flat_map(|it| it.split(['.', '/', '\\']));
    let named: BTreeSet<&str> = named.collect();
    let is_named = |subfolder: &str| named.contains(subfolder.split('/').next().unwrap_or(""));
    let tree = FileTree::of_folder(folder, links, is_named);
    let mut tree = tree.unwrap_or_default();
    // In a folder of downloads, other languages' files would use up the scan's limits.
    let is_c = |language| matches!(language, Language::C | Language::Cpp);
    let is_related = |it: Language| it == source.language || (is_c(it) && is_c(source.language));
    tree.files.retain(|path, _| language_of(path).is_none_or(is_related));
    tree
}
