//! `botliga pipe`.

use botliga_test_support::{Finished, Folder};
use serde_json::{Value, json};

fn piped(folder: &Folder, arguments: &str, lines: &[String]) -> Finished {
    let mut pipe = folder.start(&format!("pipe {arguments}"));
    lines.iter().for_each(|line| pipe.type_line(line));
    drop(pipe.child.stdin.take());
    pipe.finish()
}

#[test]
fn each_line_gets_an_action_or_an_error_that_names_the_cause() {
    let (folder, arguments) = (Folder::new(), "greedy --variant 1v1 --seat 1");
    let first = piped(&folder, arguments, &[]).json_lines().remove(0);
    let with = |name: &str, value: Value| {
        let mut seen = first.clone();
        seen[name] = value;
        seen.to_string()
    };
    let wrong_lines = [
        ("{".to_owned(), "EOF"),
        (" ".repeat(70_000), "longer than 65536 bytes"),
        (with("score", json!("two")), "score: invalid type"),
        (with("you", json!(5)), "`you` differs"),
        (with("robots", json!([])), "every seat"),
        (with("last_toucher", json!(2)), "`last_toucher` must be from -1 to 1"),
    ];
    let mut lines: Vec<String> = wrong_lines.iter().map(|(line, _)| line.clone()).collect();
    lines.push(with("phase", json!({"kind": "play"})));
    let replies = piped(&folder, arguments, &lines).json_lines();
    for ((_, cause), reply) in wrong_lines.iter().zip(&replies[1..]) {
        assert!(reply["error"].as_str().unwrap().contains(cause), "{reply}");
    }
    assert!(replies[lines.len()]["cmd_vel"]["vx"].as_i64().unwrap() > 0);
}

#[test]
fn a_bot_that_ends_and_a_seat_that_is_missing_are_errors() {
    let folder = Folder::new();
    let first = piped(&folder, "idle", &[]).stdout.trim().to_owned();
    folder.write("ends.py", "input()\n");
    piped(&folder, "ends.py", &[first]).assert_exit(1, &["ends has ended"]);
    piped(&folder, "idle --seat 8", &[]).assert_exit(2, &["seats 0 to 7, and no 8"]);
}
