use super::*;
use crate::Entry;

const FUNCTION: &str = "def bl_act(seen): return {}";
const OTHER_FUNCTION: &str = "def bl_act(seen): return {'get_up': True}";
const PROGRAM: &str = "import sys\nfor line in sys.stdin: print('{}')";

fn enter(files: &[(&str, &str)]) -> Result<(Entry, Findings)> {
    let files = files.iter().map(|(name, text)| (name.to_string(), text.as_bytes().to_vec()));
    HandIn::of_files(files.collect())?.into_entry()
}

/// What was found, or why nothing was.
fn found(files: &[(&str, &str)]) -> String {
    enter(files).map_or_else(|problem| problem.to_string(), |(_, it)| it.notes().join("; "))
}

#[test]
fn only_a_definition_makes_a_function_and_only_a_loop_makes_a_program() {
    let function = |rest: &str| format!("{FUNCTION}\n{rest}");
    for (source, start) in [
        (function("domain(1)  # reads stdin\n'''sys.stdin'''"), "a function"),
        (function("import json; print(bl_act(json.loads(input())))"), "a function"),
        (function("while True: print(bl_act(input()))"), "a whole program"),
        (function(PROGRAM), "a whole program"),
        (format!("try:\n    import fast\nexcept ImportError:\n    {FUNCTION}"), "a function"),
        ("class Bot:\n    def bl_act(self, seen): pass".into(), "seems neither"),
        ("# def bl_act(seen):\nreact(1)".into(), "seems neither"),
    ] {
        assert!(found(&[("bot.py", &source)]).contains(start), "{source}");
    }
}

#[test]
fn helpers_tests_and_spare_copies_are_not_the_bot() {
    let loop_around = format!("import tactics\n{PROGRAM}");
    let starter = Language::Python.starter_bots().next().unwrap();
    for (files, main) in [
        ([("play.py", &*loop_around), ("tactics.py", FUNCTION)], "play.py"),
        ([("ada.py", FUNCTION), ("train.py", "from ada import bl_act")], "ada.py"),
        ([("ada.py", FUNCTION), ("old/bot.py", OTHER_FUNCTION)], "ada.py"),
        ([("old one/ada.py", FUNCTION), ("old one/test_ada.py", PROGRAM)], "old one/ada.py"),
        ([("ada.py", FUNCTION), ("bot.py", starter)], "ada.py"),
        ([("ada.py", FUNCTION), ("ada (1).py", FUNCTION)], "ada.py"),
        ([("ada.py", FUNCTION), ("connect.py", crate::CONNECT_SCRIPT)], "ada.py"),
    ] {
        assert!(found(&files).starts_with(&format!("found `{main}`")), "{}", found(&files));
    }
}

#[test]
fn using_the_main_loops_functions_makes_no_program() {
    let (entry, findings) = enter(&[
        Language::Python.shared_files()[0],
        ("ada.py", FUNCTION),
        ("search.py", "from botliga_main import simulate"),
    ])
    .unwrap();
    assert!(entry.files().contains_key("search.py") && findings.warnings(&[]).is_empty());
    assert_eq!(findings.main.unwrap().0, "ada.py");
}

#[test]
fn a_second_bot_is_always_named() {
    let warnings =
        enter(&[("bot.py", FUNCTION), ("new.py", OTHER_FUNCTION)]).unwrap().1.warnings(&[]);
    assert!(warnings[0].starts_with("plays `bot.py`, and not `new.py`"));
    for other in ["b.py", "v2/bot.py"] {
        let doubt = found(&[("a.py", FUNCTION), (other, OTHER_FUNCTION)]);
        assert!(doubt.contains(&format!("which is the bot: `a.py` and `{other}`")), "{doubt}");
    }
}

#[test]
fn a_project_keeps_its_sources_when_a_tool_has_worked_in_its_folder() {
    let venv = [("a/bot.py", FUNCTION), ("a/pyvenv.cfg", ""), ("a/Lib/x.py", PROGRAM)];
    assert!(found(&venv).contains("left out `Lib/` and `pyvenv.cfg`"));
    let cmake = [("a/x.c", "void act() {}"), ("a/CMakeCache.txt", ""), ("a/CMakeLists.txt", "")];
    assert!(found(&cmake).starts_with("found `a/x.c`"));
}

#[test]
fn a_file_that_the_code_names_is_kept_whatever_its_kind() {
    let bot = format!("load('model'); open('maps/field.png')\n{FUNCTION}");
    let others = ["model.zip", "maps/field.png", "backup.zip", "photo.png"].map(|name| (name, ""));
    let (entry, _) = enter(&[&others[..], &[("bot.py", &bot)]].concat()).unwrap();
    let names: Vec<&String> = entry.files().keys().collect();
    assert_eq!(names, ["bot.py", "botliga.json", "maps/field.png", "model.zip"]);
}

#[test]
fn a_java_file_is_renamed_after_its_public_type_whatever_its_modifiers() {
    let bot = "final public class Ada { Json act(Json seen) { Role role; Mark mark; } }";
    let role = "public sealed interface Role {}";
    let files =
        [("a.java", bot), ("Role-1.java", role), ("Mark.java", "public @interface Mark {}")];
    let (entry, _) = enter(&files).unwrap();
    assert!(
        ["Ada.java", "Role.java", "Mark.java"].iter().all(|it| entry.files().contains_key(*it))
    );
}

/// `botliga submit` sends an entry, which the server takes as a hand-in.
#[test]
fn an_entry_that_is_handed_in_again_stays_the_same() {
    for file in [
        ("x/ada (1).py", FUNCTION),
        ("ada.js", "function act() {}"),
        ("ada.java", "package a; public class Ada { Json act(Json seen) {} }"),
        ("ADA.C", "void bl_act() {}"),
        ("ada.rs", "pub fn act() {}"),
    ] {
        let (entry, _) = enter(&[file]).unwrap();
        let again = HandIn::of_files(entry.files().clone().into_iter().collect()).unwrap();
        assert_eq!(again.into_entry().unwrap().0.files(), entry.files(), "{}", file.0);
    }
}

#[test]
fn a_zip_that_lies_about_a_size_or_lists_too_much_is_refused() {
    use std::io::{Cursor, Write};
    let zip_of = |names: Vec<String>, content: &[u8]| {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for name in names {
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(content).unwrap();
        }
        zip.finish().unwrap().into_inner()
    };
    let refusal = |zip: Vec<u8>| {
        let hand_in = HandIn::of_files(vec![("a.zip".into(), zip)]).unwrap();
        hand_in.into_entry().unwrap_err().to_string()
    };
    const SIZE_AFTER_INDEX_MARK: usize = 24;
    let mut lying = zip_of(vec!["bot.py".into()], &[b'#'; 100_000]);
    let size_at =
        lying.windows(4).position(|it| it == b"PK\x01\x02").unwrap() + SIZE_AFTER_INDEX_MARK;
    lying[size_at..size_at + 4].copy_from_slice(&10u32.to_le_bytes());
    assert!(refusal(lying).contains("damaged"));
    assert!(refusal(zip_of(vec!["b.zip".into()], &vec![0; 17 << 20])).contains("limit of 16 MB"));
    assert!(refusal(zip_of(vec!["a/".repeat(40) + "b"], b"")).contains("32 folders"));
    let mut stored = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = zip::write::SimpleFileOptions::default();
    (0..=10_000).for_each(|number| stored.add_directory(number.to_string(), options).unwrap());
    assert!(refusal(stored.finish().unwrap().into_inner()).contains("limit of 10000 files"));
    let names = (0..300).map(|number| format!("data/{number}")).chain(["bot.py".into()]);
    assert!(refusal(zip_of(names.collect(), FUNCTION.as_bytes())).contains("most are in `data/`"));
}
