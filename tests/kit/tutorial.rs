//! The tutorial's own code and commands.

use botliga_test_support::{Folder, project_file};

/// The fenced blocks of a page, as (language, text).
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

fn copy_folder(folder: &Folder, from: &str, to: &str) {
    std::fs::create_dir(folder.path(to)).unwrap();
    for entry in std::fs::read_dir(folder.path(from)).unwrap().map(Result::unwrap) {
        if entry.path().is_file() {
            std::fs::copy(entry.path(), folder.path(to).join(entry.file_name())).unwrap();
        }
    }
}

#[test]
fn following_the_tutorial_gives_a_bot_that_beats_greedy() {
    let page = std::fs::read_to_string(project_file("docs/lessons/first-bot.md")).unwrap();
    let page = page.replace("\r\n", "\n");
    let folder = Folder::new();
    let mut source = String::new();
    let mut last_output = String::new();
    for (language, text) in blocks(&page) {
        if language == "python" {
            // A later definition replaces an earlier one, as the reader's editing does.
            source.push_str(text);
            folder.write("ada/bot.py", &source);
        }
        for line in text.lines().filter(|_| language == "sh") {
            // Shorter than the reader's, and safe on a busy machine.
            let limits = match line.split(' ').collect::<Vec<_>>()[..] {
                ["cp", "-r", from, to] => {
                    copy_folder(&folder, from, to);
                    continue;
                }
                ["botliga", "new", ..] => "",
                ["botliga", "compare", .., "greedy", _, _] => "--no-timeout --turns 400 --games 40",
                ["botliga", "compare", ..] => "--no-timeout --turns 200 --games 2",
                _ => "--no-timeout --turns 200",
            };
            let finished = folder.run(&format!("{} {limits}", line.trim_start_matches("botliga")));
            assert!(finished.code == Some(0) && finished.stderr.is_empty(), "{line}: {finished:?}");
            last_output = finished.stdout;
        }
    }
    assert!(last_output.starts_with("ada is better than greedy"), "{last_output}");
}
