//! `botliga weigh`, as a user runs it.

use std::fs;
use std::process::{Command, Output};

use serde_json::{Value, json};

const FLIPPER: &str = include_str!("../examples/builds/flipper.json");

fn weigh(contents: impl AsRef<[u8]>, flags: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("build.json");
    fs::write(&file, contents).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_botliga"));
    command.arg("weigh").arg(file).args(flags).output().unwrap()
}

/// The exit code and the line of JSON.
fn report(contents: impl AsRef<[u8]>) -> (i32, Value) {
    let output = weigh(contents, &["--json"]);
    (output.status.code().unwrap(), serde_json::from_slice(&output.stdout).unwrap())
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

#[test]
fn the_example_weighs_exactly_250() {
    let parts =
        json!({"hull": 62, "plate": 15, "weapon": 95, "armor": 50, "drive": 28, "srimech": 0});
    let expected = json!({"valid": true, "mass": 250, "parts": parts, "errors": []});
    assert_eq!(report(FLIPPER), (0, expected));

    let output = weigh(FLIPPER, &[]);
    assert!(text(&output.stdout).contains("total    250 kg"));
    assert_eq!(text(&output.stderr), "");
}

#[test]
fn a_file_as_people_type_it_weighs_the_same() {
    let utf16: Vec<u8> =
        format!("\u{feff}{FLIPPER}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(report(utf16), report(FLIPPER));
    for typed in [
        format!("{{\"build\": {FLIPPER}}}"),
        format!("\u{feff}{}", FLIPPER.replace('\n', "\r\n")),
        FLIPPER.replace("wedge", "Wedge").replace("flipper", " FLIPPER "),
        FLIPPER.replace(": 4,", ": 4.0,").replace("1000", "1e3"),
        FLIPPER.replace("false", "false, // it rights itself"),
    ] {
        assert_eq!(report(&typed), report(FLIPPER), "{typed}");
    }
}

#[test]
fn every_broken_rule_is_named_at_once() {
    let broken = FLIPPER.replace("1000", "1425").replace("400", "\"steep\"").replace(": 6", ": 12");
    let (code, report) = report(&broken);
    assert_eq!((code, &report["valid"]), (1, &json!(false)));

    let output = weigh(&broken, &[]);
    assert_eq!(output.status.code(), Some(1));
    for fault in [
        "`length` must be from 600 to 1400, not 1425",
        "`length` must be a multiple of 50",
        "`wedge_angle` must be a number, not a string",
        "`armor.front` must be from 0 to 8, not 12",
        "`armor` must weigh at most 100 kg, not 107",
        "the mass is 323 kg",
    ] {
        assert!(report["errors"].to_string().contains(fault), "{report}");
        assert!(text(&output.stdout).contains(fault));
    }
}

#[test]
fn what_is_ignored_or_rounded_is_said() {
    let output = weigh(FLIPPER.replace("\"armor\"", "\"armour\"").replace(": 4 ", ": 3.5 "), &[]);
    let warnings = text(&output.stderr);
    assert!(warnings.contains("did you mean `armor`?"), "{warnings}");
    assert!(warnings.contains("`weapon.tier` is not a whole number"), "{warnings}");
}

#[test]
fn a_file_that_holds_no_build_is_refused_with_the_cause() {
    for (contents, cause) in
        [("{\"chassis\": box}", "`chassis`"), ("[]", "not a list"), ("", "broken JSON")]
    {
        let (code, report) = report(contents);
        assert_eq!(code, 1);
        assert!(report["errors"][0].as_str().unwrap().contains(cause), "{report}");
    }
}

#[test]
fn a_house_design_is_weighed_by_name() {
    let program = env!("CARGO_BIN_EXE_botliga");
    let weighed = std::process::Command::new(program).args(["weigh", "hammer"]).output().unwrap();
    assert!(String::from_utf8(weighed.stdout).unwrap().contains("The build is legal"));
}
