//! Tells the files that tools and systems leave in a folder from those that a bot needs.

use super::paths::{beside, extension_of, join, name_of};
use crate::BUILD_FOLDER;

const TOOL_FOLDERS: [&str; 5] =
    [BUILD_FOLDER, "__pycache__", "__MACOSX", "CMakeFiles", "$RECYCLE.BIN"];
/// A folder that holds one of these is a Conda environment or a cache, under any name.
const SIGNS_OF_A_TOOL_FOLDER: [&str; 2] = ["conda-meta/history", "CACHEDIR.TAG"];
/// Marks a Python environment. Some people make one in the bot's own folder.
const VENV_FILE: &str = "pyvenv.cfg";
const VENV_FOLDERS: [&str; 7] = ["bin", "etc", "include", "lib", "lib64", "scripts", "share"];
const SYSTEM_FILES: [&str; 5] = ["Thumbs.db", "desktop.ini", "Icon\r", VENV_FILE, "CMakeCache.txt"];
/// Editors' backups, and the mark that Windows puts on a download.
const SYSTEM_ENDINGS: [&str; 5] = ["~", "#", ".swp", ".bak", ":Zone.Identifier"];

const DOCUMENTS: [&str; 21] = [
    "pdf", "doc", "docx", "odt", "rtf", "pages", "ppt", "pptx", "odp", "ipynb", "png", "jpg",
    "jpeg", "gif", "heic", "mp4", "mov", "mkv", "avi", "webm", "log",
];
const BUILD_PRODUCTS: [&str; 13] =
    ["o", "obj", "class", "exe", "out", "pdb", "ilk", "idb", "pch", "gch", "ipch", "tlog", "iml"];
const ARCHIVES: [&str; 7] = ["zip", "7z", "rar", "tar", "gz", "tgz", "xz"];

/// Hidden files count, and so do the lock files of office programs.
pub fn is_system_file(path: &str) -> bool {
    let name = name_of(path);
    name.starts_with('.')
        || name.starts_with("~$")
        || SYSTEM_FILES.contains(&name)
        || SYSTEM_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// `read` gives the content of any small file of the hand-in.
pub fn is_tool_folder(folder: &str, read: impl Fn(&str) -> Option<Vec<u8>>) -> bool {
    let name = name_of(folder);
    if name == "node_modules" {
        let package = read(&beside(folder, "package.json")).unwrap_or_default();
        return !String::from_utf8_lossy(&package).contains("\"dependencies\"");
    }
    let has = |file| read(&join(folder, file)).is_some();
    let is_in_venv = || read(&beside(folder, VENV_FILE)).is_some();
    name.starts_with('.')
        || (VENV_FOLDERS.contains(&&*name.to_lowercase()) && is_in_venv())
        || (has("CMakeCache.txt") && !has("CMakeLists.txt"))
        || name.starts_with("cmake-build-")
        || TOOL_FOLDERS.contains(&name)
        || SIGNS_OF_A_TOOL_FOLDER.into_iter().any(has)
}

/// A report, a picture, a film or a log.
pub fn is_document(path: &str) -> bool {
    DOCUMENTS.contains(&&*extension_of(path))
}

pub fn is_build_product(path: &str) -> bool {
    BUILD_PRODUCTS.contains(&&*extension_of(path))
}

pub fn is_archive(path: &str) -> bool {
    ARCHIVES.contains(&&*extension_of(path))
}
