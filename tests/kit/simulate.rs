//! `simulate` and `param`, as bots use them.

use botliga_bots::CONNECT_SCRIPT;
use botliga_test_support::{BOTLIGA, Finished, Folder, PYTHON, Running};

use crate::assert_faultless;

/// Bots that simulate 300 walks at the speed `pace`, and print where the last one ends.
/// The reply is longer than a pipe holds.
const WALKERS: [(&str, &str, &str); 6] = [
    (
        "python",
        "bot.py",
        r#"from botliga_main import param, simulate
def bl_act(seen):
    walk = {"turns": 20, "plans": {0: [{"cmd_vel": {"vx": param("pace", 100)}}]}}
    print("speed", simulate([walk] * 300)[299]["obs"]["robots"][0]["vx"])
    return {}"#,
    ),
    (
        "javascript",
        "bot.js",
        r#"export async function bl_act(seen) {
  const walk = { turns: 20, plans: { 0: [{ cmd_vel: { vx: param("pace", 100) } }] } };
  console.log("speed", String((await simulate(Array(300).fill(walk)))[299].obs.robots[0].vx));
  return {};
}"#,
    ),
    (
        "java",
        "Bot.java",
        r#"public class Bot {
    static Json bl_act(Json seen) {
        Json action = new Json().set("cmd_vel", new Json().set("vx", BotligaMain.param("pace", 100)));
        Json walk = new Json().set("turns", 20).set("plans", new Json().set("0", Json.array(action)));
        Json all = BotligaMain.simulate(Json.array(java.util.Collections.nCopies(300, walk).toArray()));
        System.out.println("speed " + all.get(299).get("obs").get("robots").get(0).whole("vx"));
        return new Json();
    }
}"#,
    ),
    (
        "c",
        "bot.c",
        r#"#include <stdio.h>
#include "botliga.h"
void bl_act(const bl_json *seen, bl_json *action) {
    bl_json *rollouts = bl_new_array();
    for (int index = 0; index < 300; index++) {
        bl_json *walk = bl_object(rollouts, NULL);
        bl_set_number(walk, "turns", 20);
        bl_set_json(walk, "from", seen);
        bl_json *first = bl_object(bl_array(bl_object(walk, "plans"), "0"), NULL);
        bl_set_number(bl_object(first, "cmd_vel"), "vx", param("pace", 100));
    }
    const bl_json *end = bl_get(bl_item(simulate(rollouts), 299), "obs");
    printf("speed %d\n", bl_whole(bl_item(bl_get(end, "robots"), 0), "vx"));
}"#,
    ),
    (
        "cpp",
        "bot.cpp",
        r#"#include <iostream>
#include "botliga.hpp"
Json bl_act(const Json &) {
    Json action = Json().set("cmd_vel", Json().set("vx", param("pace", 100)));
    Json walk = Json().set("turns", 20).set("plans", Json().set("0", Json::array({action})));
    std::cout << "speed " << simulate(std::vector<Json>(300, walk))[299]["obs"]["robots"][0]["vx"] << "\n";
    return Json();
}"#,
    ),
    (
        "rust",
        "bot.rs",
        r#"use crate::json::Json;
use crate::{param, simulate};
pub fn bl_act(_: &Json) -> Json {
    let action = Json::object().with("cmd_vel", Json::object().with("vx", param("pace", 100.0)));
    let walk = Json::object().with("turns", 20).with("plans", Json::object().with("0", vec![action]));
    println!("speed {}", simulate(vec![walk; 300])[299]["obs"]["robots"][0]["vx"]);
    Json::object()
}"#,
    ),
];

const TWO_TURNS: &str =
    "match soccer ada idle --variant 1v1 --seed 1 --turns 2 --no-timeout --json";

fn walker(language: &str) -> Folder {
    let (_, file, code) = WALKERS.iter().find(|(known, ..)| *known == language).unwrap();
    let folder = Folder::new();
    folder.run(&format!("new soccer {language} ada")).assert_exit(0, &[]);
    folder.write(&format!("ada/{file}"), code);
    folder
}

#[track_caller]
fn assert_walks_at(finished: &Finished, speed: u32) {
    assert_faultless(&finished.result());
    assert_eq!(finished.stderr.matches(&format!("speed {speed}\n")).count(), 2, "{finished:?}");
}

#[test]
fn every_starter_simulates_and_reads_its_parameters() {
    for (language, ..) in WALKERS {
        let folder = walker(language);
        assert_walks_at(&folder.run(TWO_TURNS), 100);
        folder
            .write("ada/params.json", "\u{feff}{\r\n  \"other\": 1.5,\r\n  \"pace\": 300\r\n}\r\n");
        assert_walks_at(&folder.run(TWO_TURNS), 300);

        let mut tuned = folder.command(&BOTLIGA, TWO_TURNS);
        let tuned = Running::new(tuned.env("BOTLIGA_PARAMS_JSON", r#"{"pace":500}"#)).finish();
        assert_walks_at(&tuned, 500);
        let unread = folder
            .run("tune soccer ada --variant 1v1 --set soccer.half_turns=2 --param other=0..9");
        unread.assert_exit(2, &["never reads", "`pace`"]);
    }
}

#[test]
fn a_lone_python_file_simulates() {
    let folder = Folder::new();
    folder.write("lone.py", WALKERS[0].2);
    assert_walks_at(&folder.run(&TWO_TURNS.replace("ada", "lone.py")), 100);
}

#[test]
fn a_bot_simulates_under_debug_and_on_a_server_but_is_told_that_connect_py_cannot() {
    let folder = walker("python");
    folder.run(&format!("{TWO_TURNS} --record game")).result();
    folder.run("debug game ada --seat 0 --turn 1").assert_exit(0, &["speed 100"]);

    let flags =
        "--pace fast --set lobby_wait=0 --set turn_timeout_ms=60000 --set soccer.half_turns=1";
    let (_server, address) = folder.serve(&format!("--game soccer --variant 1v1 {flags}"));
    let served = folder.run(&format!("bot ada --server {address} --team 0 --matches 1 --json"));
    assert_faultless(&served.result());
    served.assert_exit(0, &["speed"]);

    folder.write("connect.py", CONNECT_SCRIPT);
    let carry = format!("connect.py --server {address} --matches 1 {PYTHON} ada/botliga_main.py");
    Running::new(&mut folder.command(PYTHON, &carry))
        .finish()
        .assert_exit(0, &["connect.py has no engine"]);
}

#[test]
fn a_bad_request_gets_an_error_and_the_bot_plays_on() {
    let folder = Folder::new();
    let requests = r#"['{"simulate": [{"turns": "a"}]}', '{"simulate": [oops', '{"simulate": [' + ' ' * 2_000_000 + ']}']"#;
    folder.write_bot(
        "ada.py",
        &format!(
            "for request in {requests}:\n    print(request, flush=True)\n    \
             print('told', json.loads(sys.stdin.readline())['error'])\nprint('{{}}', flush=True)"
        ),
    );
    let finished = folder.run(&TWO_TURNS.replace("ada", "ada.py"));
    assert_faultless(&finished.result());
    let told = [
        "told `simulate[0].turns` must be a number",
        "told broken JSON",
        "told the line is longer than the limit of 1 MB",
    ];
    finished.assert_exit(0, &told);
}
