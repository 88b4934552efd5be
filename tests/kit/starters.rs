//! `botliga new`, and folders as bots.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::assert_faultless;
use botliga_test_support::{BOTLIGA, Finished, Folder, Running};

const LANGUAGES: [&str; 6] = ["python", "javascript", "java", "c", "cpp", "rust"];

fn starter(game: &str, language: &str) -> Folder {
    let folder = Folder::new();
    folder.run(&format!("new {game} {language} ada")).assert_exit(0, &["bl_act"]);
    folder
}

fn edit(folder: &Folder, file: &str, old: &str, new: &str) {
    let text = fs::read_to_string(folder.path(file)).unwrap();
    assert!(text.contains(old), "{file} has no {old}");
    folder.write(file, text.replace(old, new));
}

fn play_soccer(folder: &Folder) -> Finished {
    folder.run("match soccer ada idle --variant 1v1 --seed 1 --turns 40 --no-timeout --json")
}

/// The starters of a game are one player in six languages, so they must play one match.
fn every_starter_plays_the_same_match(game: &str, flags: &str) {
    let flags = format!("{flags} --seed 3 --turns 400 --no-timeout --json");
    let hashes = LANGUAGES.map(|language| {
        let finished = starter(game, language).run(&format!("match {game} ada greedy {flags}"));
        let result = finished.result();
        assert_faultless(&result);
        assert_eq!(result["seats"][0]["name"], "ada");
        assert_eq!(finished.stderr, "", "{language}");
        result["hash"].clone()
    });
    assert!(hashes.iter().all(|hash| *hash == hashes[0]), "{hashes:?}");
    let idle = Folder::new().run(&format!("match {game} idle greedy {flags}")).result();
    assert_ne!(hashes[0], idle["hash"]);
}

#[test]
fn every_starter_plays_soccer() {
    every_starter_plays_the_same_match("soccer", "--variant 1v1");
}

#[test]
fn every_starter_plays_rumble() {
    every_starter_plays_the_same_match("rumble", "");
}

#[test]
fn every_starter_plays_classic() {
    every_starter_plays_the_same_match("classic", "--variant 2v2");
}

/// Bots that print a line like an action, then say what they heard with a fraction from `caps`.
/// Where the language has a locale, they run in one with decimal commas.
const ECHOES: [(&str, &str, &str); 6] = [
    (
        "python",
        "bot.py",
        r#"class Scalar:  # What NumPy's numbers have in common.
    def __init__(self, value): self.value = value
    def tolist(self): return self.value
def act(seen):
    print({"noise": 1})
    force = Scalar(seen["caps"]["friction_factor"] * 900)
    return {"say": (seen["heard"] or {"text": 'é"\\İ'})["text"], "drive": {"force": force}}"#,
    ),
    (
        "javascript",
        "bot.js",
        r#"export function act(seen) {
            console.log({ noise: 1 });
            const drive = { force: seen.caps.friction_factor * 900 };
            return { say: seen.heard?.text ?? 'é"\\İ', drive };
        }"#,
    ),
    (
        "java",
        "Bot.java",
        r#"class Bot { static Json act(Json seen) {
            System.out.println("{noise}");
            Json heard = seen.get("heard");
            double force = seen.get("caps").number("friction_factor") * 900;
            return new Json().set("say", heard.isNull() ? "é\"\\İ" : heard.text("text"))
                .set("drive", new Json().set("force", force));
        } }"#,
    ),
    (
        "c",
        "bot.c",
        r#"#include <locale.h>
        #include <stdio.h>
        #include "botliga.h"
        void bl_act(const bl_json *seen, bl_json *action) {
            setlocale(LC_ALL, "de_DE.UTF-8");
            printf("{noise}\n");
            bool has_heard = bl_has(seen, "heard");
            bl_set_text(action, "say", has_heard ? bl_text(bl_get(seen, "heard"), "text") : "é\"\\İ");
            double force = bl_number(bl_get(seen, "caps"), "friction_factor") * 900;
            bl_set_number(bl_object(action, "drive"), "force", force);
        }"#,
    ),
    (
        "cpp",
        "bot.cpp",
        r#"#include <iostream>
        #include <locale>
        #include "botliga.hpp"
        struct Commas : std::numpunct<char> { char do_decimal_point() const { return ','; } };
        Json bl_act(const Json &seen) {
            std::locale::global(std::locale(std::locale::classic(), new Commas));
            std::cout << "{noise}\n";
            double force = seen["caps"]["friction_factor"].number() * 900;
            return Json().set("say", seen["heard"].is_null() ? "é\"\\İ" : seen["heard"]["text"])
                .set("drive", Json().set("force", force));
        }"#,
    ),
    (
        "rust",
        "bot.rs",
        r#"use crate::json::Json;
        pub fn bl_act(seen: &Json) -> Json {
            println!("{{noise}}");
            let heard = &seen["heard"];
            let force = seen["caps"]["friction_factor"].number() * 900.0;
            Json::object()
                .with("say", if *heard == Json::Null { "é\"\\İ" } else { heard["text"].text() })
                .with("drive", Json::object().with("force", force))
        }"#,
    ),
];

/// macOS and Windows come with one. A Linux machine seldom does, but may have its source.
fn provide_german_locale(folder: &Folder, command: &mut Command) {
    if Path::new("/usr/share/i18n/locales/de_DE").exists() {
        let mut localedef = folder.command("localedef", "-i de_DE -f UTF-8 ./de_DE.UTF-8");
        Running::new(&mut localedef).finish().assert_exit(0, &[]);
        command.env("LOCPATH", folder.path(""));
    }
}

#[test]
fn printing_locales_and_odd_text_do_no_harm() {
    for (language, file, source) in ECHOES {
        let folder = starter("classic", language);
        folder.write(&format!("ada/{file}"), source);
        let arguments =
            "match classic ada idle --variant 2v2 --turns 6 --no-timeout --json --record game";
        let mut command = folder.command(&BOTLIGA, arguments);
        command.env("JAVA_TOOL_OPTIONS", "-Duser.language=tr -Duser.country=TR");
        if language == "c" {
            provide_german_locale(&folder, &mut command);
        }
        let finished = Running::new(&mut command).finish();
        assert_faultless(&finished.result());
        finished.assert_exit(0, &["noise"]);

        let lines = folder.recording("game");
        let turns: Vec<&Value> = lines.iter().filter(|line| line["turn"].is_u64()).collect();
        assert!(turns.iter().any(|turn| turn["events"].to_string().contains("say")));
        for action in turns.iter().flat_map(|turn| &turn["actions"].as_array().unwrap()[..2]) {
            let expected = json!({"drive": {"dir": 0, "force": 59}, "say": "é\"\\İ"});
            assert_eq!(*action, expected, "{language}");
        }
    }
}

#[test]
fn a_folder_is_built_only_when_it_has_changed() {
    let folder = starter("soccer", "c");
    let first = play_soccer(&folder).result();

    let arguments = "match soccer ada/bot.c idle --turns 1 --no-timeout --json";
    let without_a_compiler = || Running::new(folder.command(&BOTLIGA, arguments).env("PATH", ""));
    assert_faultless(&without_a_compiler().finish().result());

    edit(&folder, "ada/bot.c", "veer * 1.5", "veer * 0.5");
    without_a_compiler().finish().assert_exit(1, &["needs `cc`"]);
    assert_ne!(play_soccer(&folder).result()["hash"], first["hash"]);

    edit(&folder, "ada/botliga.h", "#endif", "oops\n#endif");
    play_soccer(&folder).assert_exit(1, &["ada does not compile", "botliga.h"]);
}

#[test]
fn a_misspelt_field_is_named() {
    let folder = starter("soccer", "c");
    edit(&folder, "ada/bot.c", "kick_range", "kick_rnage");
    play_soccer(&folder).assert_exit(0, &["there is no such field: kick_rnage"]);
}

#[test]
fn new_overwrites_nothing_and_names_its_languages() {
    let folder = starter("soccer", "python");
    folder.write("ada/bot.py", "mine");
    folder.run("new rumble python ada").assert_exit(2, &["already has a bot.py"]);
    assert_eq!(fs::read_to_string(folder.path("ada/bot.py")).unwrap(), "mine");
    folder.run("new soccer pyton bob").assert_exit(2, &["python, javascript"]);

    fs::create_dir(folder.path("empty")).unwrap();
    folder.run("match soccer empty idle").assert_exit(2, &["botliga new"]);
}
