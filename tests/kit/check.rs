//! `botliga check`.

use botliga_test_support::{Finished, Folder};

fn check(game: &str, flags: &str, body: &str) -> Finished {
    let folder = Folder::new();
    folder.write_bot("ada.py", body);
    folder.run(&format!("check {game} ada.py {flags}"))
}

fn check_soccer(body: &str) -> Finished {
    check("soccer", "--variant 1v1 --turns 20 --no-timeout", body)
}

#[test]
fn a_starter_passes() {
    let folder = Folder::new();
    folder.run("new rumble python ada").assert_exit(0, &[]);
    let finished = folder.run("check rumble ada --variant ffa --turns 300 --no-timeout");
    finished.assert_exit(0, &["first answer", "median", "Nothing is wrong with ada"]);
}

#[test]
fn bad_fields_are_named_once() {
    let misspelt = check_soccer(r#"print('{"cmdvel": {}}', flush=True)"#);
    misspelt.assert_exit(1, &["cmd_vel", "every action was empty"]);
    assert_eq!(misspelt.stdout.matches("cmdvel").count(), 1);
    check_soccer(r#"print('{"cmd_vel": {"vx": "800"}}', flush=True)"#)
        .assert_exit(1, &["cmd_vel.vx", "20 were invalid"]);
}

#[test]
fn a_crash_is_shown() {
    check_soccer("1 / (seen['turn'] - 5)\nprint('{}', flush=True)")
        .assert_exit(1, &["turn 5: ended early", "ZeroDivisionError", "15 were missed"]);
}

#[test]
fn an_illegal_build_is_explained() {
    let body = r#"print('{"build": {"chassis": "box", "length": 9000}}', flush=True)"#;
    check("rumble", "--turns 1 --no-timeout", body).assert_exit(1, &["refused", "length"]);
}

#[test]
fn a_missing_build_is_explained() {
    let body = r#"print('{"drive": {"left": 500, "right": 500}}', flush=True)"#;
    check("rumble", "--turns 3 --no-timeout", body).assert_exit(1, &["stock box", "`build`"]);
}

#[test]
fn a_bot_that_does_not_flush_is_told_to() {
    check("soccer", "--variant 1v1", "print('{}')").assert_exit(1, &["flush"]);
}

#[test]
fn a_bot_that_thinks_past_the_tick_is_told() {
    let flags = "--variant 1v1 --turns 4 --set turn_timeout_ms=30000";
    check("soccer", flags, "time.sleep(0.15)\nprint('{\"get_up\": true}', flush=True)")
        .assert_exit(1, &["3 of 3 answers took longer than the tick of 100ms"]);
}

#[test]
fn a_crash_in_the_second_half_is_found_and_chatter_is_cut_short() {
    let body = "print('hello')\n1 / (seen['turn'] - 900)\nprint('{\"get_up\": true}', flush=True)";
    let finished = check("soccer", "--variant 1v1 --no-timeout", body);
    finished.assert_exit(1, &["turn 900: ended early", "and more"]);
    assert_eq!(finished.stderr.matches("hello").count(), 20);
}

#[test]
fn a_starter_knows_its_game() {
    let folder = Folder::new();
    folder.run("new rumble python rob").assert_exit(0, &[]);
    folder.run("match soccer rob idle --turns 1").assert_exit(0, &["rob was made for rumble"]);
    let (_server, address) = folder.serve("");
    folder.start(&format!("bot rob --server {address}")).await_stderr("joined room rumble");
}
