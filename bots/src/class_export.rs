//! Splits a class's hand-ins by pupil, as Moodle, Canvas and GitHub Classroom export them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::code::is_starters_loop;
use crate::files::paths::{self, extension_of, name_of};
use crate::files::{File, FileTree, Links, MAX_ZIP_DEPTH, litter};
use crate::{HandIn, HandInError, LeftOut, MANIFEST, Reason, START_SCRIPT};

pub const MAX_CLASS_SIZE: usize = 2000;
const MOODLE_MARK: &str = "_assignsubmission_";
/// `gh classroom clone student-repos` makes the folder `ASSIGNMENT-submissions`.
const GITHUB_ENDING: &str = "submissions";
/// How many folders around the whole class are looked through.
const MAX_OUTER_FOLDERS: usize = 5;

type Result<T> = std::result::Result<T, HandInError>;

/// What made an export. Each has its own ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exporter {
    /// Its ids are new for each assignment.
    Moodle,
    Canvas,
    /// A file, folder or zip for each pupil, whose name is the id.
    Plain,
}

/// Whose a hand-in is, as the export says.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Author {
    pub name: String,
    pub exporter: Exporter,
    pub id: String,
}

/// One pupil's part of an export. Nothing in it has been unpacked yet.
pub struct PupilsFiles {
    pub author: Author,
    tree: FileTree,
    /// Folders on the disk, each with its path in the hand-in. They are listed when it is opened.
    folders: Vec<(String, std::path::PathBuf)>,
}

/// A file or folder at the top of an export.
#[derive(Default)]
struct Item {
    tree: FileTree,
    on_disk: Option<std::path::PathBuf>,
    is_folder: bool,
}

type Items = BTreeMap<String, Item>;

impl Exporter {
    pub fn name(self) -> &'static str {
        match self {
            Self::Moodle => "moodle",
            Self::Canvas => "canvas",
            Self::Plain => "plain",
        }
    }
}

impl PupilsFiles {
    pub fn open(mut self) -> Result<HandIn> {
        for (path, on_disk) in self.folders {
            let content = FileTree::of_folder(&on_disk, Links::LeaveOut, |_| true)?;
            self.tree.add_folder(&path, content);
        }
        Ok(HandIn::of_tree(self.tree))
    }
}

/// Reads a zip or a folder. The pupils are in the order of their names.
pub fn read_class(path: &Path) -> Result<Vec<PupilsFiles>> {
    let whole = path.canonicalize().map_err(crate::error::at(path))?;
    let mut outer_name = whole.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut items = match whole.is_dir() {
        true => items_on_disk(&whole)?,
        false => items_in(FileTree::of_zip(&outer_name, &File::on_disk(&whole)?)?),
    };
    for depth in 0..MAX_OUTER_FOLDERS {
        let Some((name, inner)) = whole_class_inside(&items, depth < MAX_ZIP_DEPTH)? else { break };
        (outer_name, items) = (name, inner);
    }
    if let Some(sign) = sign_of_one_bot(&items) {
        return Err(HandInError::NotAClass(sign.clone()));
    }
    let class = by_pupil(items, &outer_name);
    match class.len() {
        0 => Err(HandInError::EmptyClass),
        found if found > MAX_CLASS_SIZE => {
            Err(HandInError::ClassTooLarge { found, limit: MAX_CLASS_SIZE })
        }
        _ => Ok(class),
    }
}

fn items_on_disk(folder: &Path) -> Result<Items> {
    let mut subfolders = Vec::new();
    let tree = FileTree::of_folder(folder, Links::LeaveOut, |name| {
        subfolders.push(name.to_owned());
        false
    })?;
    let mut items = items_in(tree);
    for name in subfolders {
        let on_disk = Some(folder.join(&name));
        items.insert(name, Item { on_disk, is_folder: true, ..Item::default() });
    }
    Ok(items)
}

/// The paths in a folder's tree are from that folder. A file's tree has only that file.
fn items_in(tree: FileTree) -> Items {
    let mut items = Items::new();
    for (path, file) in tree.files {
        let (name, inner) = path.split_once('/').unwrap_or((&path, &path));
        let item = items.entry(name.to_owned()).or_default();
        item.is_folder |= name != path;
        item.tree.files.insert(inner.to_owned(), file);
    }
    for LeftOut { path, reason } in tree.left_out {
        if let Some((name, inner)) = path.split_once('/').filter(|(_, inner)| !inner.is_empty()) {
            let item = items.entry(name.to_owned()).or_default();
            item.is_folder = true;
            item.tree.left_out.push(LeftOut { path: inner.to_owned(), reason });
        } else if reason == Reason::Link {
            // Its pupil is then refused, and not passed over.
            items.entry(path.clone()).or_default().tree.left_out.push(LeftOut { path, reason });
        }
    }
    items
}

/// The content of the only folder or zip, unless that is one pupil's hand-in.
fn whole_class_inside(items: &Items, may_unzip: bool) -> Result<Option<(String, Items)>> {
    let mut candidates = items.iter().filter(|(name, item)| item.is_folder || !is_list(name));
    let (Some((name, item)), None) = (candidates.next(), candidates.next()) else {
        return Ok(None);
    };
    let inner = match (&item.on_disk, item.tree.files.get(name)) {
        _ if moodle(name).or_else(|| canvas(name)).is_some() => return Ok(None),
        (Some(folder), _) => items_on_disk(folder)?,
        _ if item.is_folder => items_in(item.tree.clone()),
        (_, Some(zip)) if extension_of(name) == "zip" && may_unzip => {
            items_in(FileTree::of_zip(name, zip)?)
        }
        _ => return Ok(None),
    };
    Ok(sign_of_one_bot(&inner).is_none().then(|| (name.clone(), inner)))
}

/// A name that a bot's own folder has, and that is hardly a pupil's.
fn sign_of_one_bot(items: &Items) -> Option<&String> {
    let is_sign = |(name, item): &(&String, &Item)| {
        let stem = paths::stem_of(name).to_lowercase();
        let is_usual_source = !item.is_folder && ["bot", "main"].contains(&&*stem);
        is_usual_source
            || is_starters_loop(name)
            || [MANIFEST, START_SCRIPT, "src"].contains(&name.as_str())
    };
    let is_export = items.keys().any(|name| moodle(name).or_else(|| canvas(name)).is_some());
    items.iter().find(is_sign).filter(|_| !is_export).map(|(name, _)| name)
}

/// A class list or a sheet of marks, which may be beside the hand-ins.
fn is_list(name: &str) -> bool {
    matches!(&*extension_of(name), "csv" | "xlsx" | "ods")
}

fn by_pupil(items: Items, outer_name: &str) -> Vec<PupilsFiles> {
    // Names such as `ada_2024_1_bot.py` only look like Canvas's if one id has several names.
    let on_canvas: BTreeSet<Author> = items.keys().filter_map(|it| Some(canvas(it)?.0)).collect();
    let is_canvas =
        on_canvas.iter().map(|it| &it.id).collect::<BTreeSet<_>>().len() == on_canvas.len();
    let assignment = assignment_of(&items, outer_name);

    let mut class = BTreeMap::new();
    for (name, item) in items.into_iter().filter(|(name, it)| it.is_folder || !is_list(name)) {
        let exported = moodle(&name).or_else(|| canvas(&name).filter(|_| is_canvas));
        let (author, path) = exported.unwrap_or_else(|| plain(&name, item.is_folder, &assignment));
        let pupil = class.entry(author.clone()).or_insert_with(|| PupilsFiles {
            author,
            tree: FileTree::default(),
            folders: Vec::new(),
        });
        let mut content = item.tree;
        if item.is_folder {
            pupil.folders.extend(item.on_disk.map(|on_disk| (path.clone(), on_disk)));
            pupil.tree.add_folder(&path, content);
        } else if !litter::is_system_file(&path) {
            // Two files of one name are both kept, under the export's names if need be.
            let is_free = !path.is_empty() && !pupil.tree.has(&path);
            content.rename(&name, if is_free { path } else { name.clone() });
            pupil.tree.add_folder("", content);
        }
    }
    class.into_values().collect()
}

/// `Ada King_123_assignsubmission_file` is a folder. Without folders, a file's name follows it.
fn moodle(name: &str) -> Option<(Author, String)> {
    let (who, rest) = name.split_once(MOODLE_MARK)?;
    // The group of those who have no group has no id.
    let (pupil, id) = who.rsplit_once('_').filter(|(_, id)| is_number(id)).unwrap_or((who, who));
    let path = rest.split_once('_').map_or("", |(_, path)| path);
    let author = Author { name: pupil.to_owned(), exporter: Exporter::Moodle, id: id.to_owned() };
    Some((author, path.to_owned()))
}

/// `kingada_LATE_123_456_bot.py`, where 123 is the pupil and 456 is the file. `LATE` is optional.
/// With hidden names it is `anon_x7Yb2_456_bot.py`. A typed answer is `kingada_123_text.html`.
fn canvas(name: &str) -> Option<(Author, String)> {
    let parts: Vec<&str> = name.split('_').collect();
    let id_at = (1..parts.len()).find(|at| {
        let is_id = is_number(parts[*at]) || parts[at - 1] == "anon";
        let is_typed = matches!(parts[at + 1..], ["text.html" | "link.html"]);
        let is_file = matches!(parts[at + 1..], [file_id, _, ..] if is_number(file_id));
        is_id && (is_typed || is_file)
    })?;
    let mut words = parts[..id_at].to_vec();
    words.retain(|word| !word.eq_ignore_ascii_case("late"));
    let path = parts[(id_at + 2).min(parts.len() - 1)..].join("_");
    let id = parts[id_at].to_owned();
    Some((Author { name: words.join("_"), exporter: Exporter::Canvas, id }, path))
}

/// `ada/`, `ada.zip` or `ada.py`. From GitHub Classroom it is `ASSIGNMENT-ada/`.
fn plain(name: &str, is_folder: bool, assignment: &str) -> (Author, String) {
    let bare = crate::code::without_txt(name);
    let without_ending = bare.rsplit_once('.').map_or(bare, |(stem, _)| stem);
    let whole = if is_folder { name } else { without_ending.trim_end_matches(".tar") };
    let pupil = whole.strip_prefix(assignment).filter(|it| !it.is_empty()).unwrap_or(whole);
    let author = Author { name: pupil.to_owned(), exporter: Exporter::Plain, id: pupil.to_owned() };
    (author, if is_folder { String::new() } else { name.to_owned() })
}

/// The `ASSIGNMENT-` that GitHub Classroom puts before each user's name, or nothing.
fn assignment_of(items: &Items, outer_name: &str) -> String {
    let outer_name = name_of(outer_name).trim_end_matches(".zip");
    if let Some(assignment) = outer_name.strip_suffix(GITHUB_ENDING).filter(|it| it.ends_with('-'))
    {
        return assignment.to_owned();
    }
    let is_repository = |item: &Item| {
        item.on_disk.as_ref().is_some_and(|folder| folder.join(".git").exists())
            || item.tree.left_out.iter().any(|it| it.path == ".git/")
    };
    let names: Vec<&String> =
        items.iter().filter(|it| is_repository(it.1)).map(|it| it.0).collect();
    let [first, _, ..] = names[..] else { return String::new() };
    let mut prefixes = first.rmatch_indices('-').map(|(at, _)| &first[..=at]);
    let shared = prefixes.find(|prefix| names.iter().all(|name| name.starts_with(prefix)));
    shared.unwrap_or_default().to_owned()
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(found: Option<(Author, String)>) -> String {
        found.map_or("-".into(), |(author, path)| format!("{}|{}|{path}", author.name, author.id))
    }

    #[test]
    fn moodles_names_are_read_with_and_without_folders() {
        for (name, wanted) in [
            ("Ada King_12_assignsubmission_file", "Ada King|12|"),
            ("Ada King_12_assignsubmission_file_", "Ada King|12|"),
            ("Ada King_12_assignsubmission_file_my_bot.py", "Ada King|12|my_bot.py"),
            ("Ada King_12_assignsubmission_onlinetext", "Ada King|12|"),
            ("Default group_assignsubmission_file", "Default group|Default group|"),
            ("ada_12", "-"),
        ] {
            assert_eq!(parts(moodle(name)), wanted);
        }
    }

    #[test]
    fn canvass_names_are_read_when_late_hidden_or_typed() {
        for (name, wanted) in [
            ("kingada_12_345_my_bot-1.py", "kingada|12|my_bot-1.py"),
            ("kingada_LATE_12_345_1_2_bot.py", "kingada|12|1_2_bot.py"),
            ("LATE_anon_x7Yb2_345_bot.zip", "anon|x7Yb2|bot.zip"),
            ("kingada_12_text.html", "kingada|12|text.html"),
            ("ada_2_bot.py", "-"),
        ] {
            assert_eq!(parts(canvas(name)), wanted);
        }
    }
}
