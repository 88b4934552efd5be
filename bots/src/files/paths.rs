//! Paths inside a hand-in. They are relative, with `/` between folders. The top folder is `""`.

pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub fn name_of(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// The name up to its first dot.
pub fn stem_of(path: &str) -> &str {
    let name = name_of(path);
    name.split_once('.').map_or(name, |(stem, _)| stem)
}

/// In lower case, and empty if there is none.
pub fn extension_of(path: &str) -> String {
    name_of(path).rsplit_once('.').map_or("", |(_, extension)| extension).to_lowercase()
}

pub fn depth_of(path: &str) -> usize {
    path.matches('/').count()
}

pub fn join(folder: &str, path: &str) -> String {
    if folder.is_empty() { path.to_owned() } else { format!("{folder}/{path}") }
}

/// The path of a file called `name` in the same folder as `path`.
pub fn beside(path: &str, name: &str) -> String {
    join(folder_of(path), name)
}

/// `path` as seen from `folder`, if it is inside.
pub fn within<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    if folder.is_empty() { Some(path) } else { path.strip_prefix(folder)?.strip_prefix('/') }
}

/// The folders that hold `path`, the nearest first and the top one last.
pub fn folders_above(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(at, _)| &path[..at]).chain([""])
}

/// Follows a path that a person or a zip program wrote. `None` if it leads out of the top folder.
pub fn follow(folder: &str, written: &str) -> Option<String> {
    let mut parts: Vec<&str> = folder.split('/').filter(|part| !part.is_empty()).collect();
    for part in written.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            part => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// How many folders one leaves and enters on the way between two files.
pub fn distance(from: &str, to: &str) -> usize {
    let parts = from.split('/').zip(to.split('/'));
    let shared = parts.take(depth_of(from).min(depth_of(to))).take_while(|(a, b)| a == b).count();
    depth_of(from) + depth_of(to) - 2 * shared
}

/// The path without what a browser, a file manager or Canvas adds to the name of a second copy.
pub fn before_copying(path: &str) -> Option<String> {
    let (stem, extension) = name_of(path).rsplit_once('.')?;
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
    let in_brackets = stem.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    let numbered = in_brackets.or(stem.rsplit_once(['-', ' '])).filter(|(_, it)| is_number(it));
    let unnumbered = numbered.map_or(stem, |(rest, _)| rest.trim_end());
    let mut endings = [" - Copy", " copy"].into_iter();
    let original = endings.find_map(|it| unnumbered.strip_suffix(it)).unwrap_or(unnumbered);
    let is_copy = original != stem && !original.is_empty();
    is_copy.then(|| beside(path, &format!("{original}.{extension}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_marks_of_a_copy_are_known() {
        for copy in ["a (1).py", "a(2).py", "a-1.py", "a 2.py", "a - Copy (3).py", "a copy.py"] {
            assert_eq!(before_copying(&format!("x/{copy}")).unwrap(), "x/a.py", "{copy}");
        }
        for other in ["a1.py", "a-b.py", "-1.py", "a-1"] {
            assert_eq!(before_copying(other), None, "{other}");
        }
    }

    #[test]
    fn a_written_path_cannot_leave_the_top_folder() {
        assert_eq!(follow("a/b", "..\\c/./d.h").unwrap(), "a/c/d.h");
        assert_eq!(follow("a", "../../d.h"), None);
    }
}
