//! What somebody brings from Tao of Soccer: clients, properties files and recordings.

use std::net::UdpSocket;
use std::time::Duration;

use botliga_test_support::Folder;
use serde_json::json;

#[test]
fn a_text_client_that_chases_and_shoots_scores_over_a_real_socket() {
    let folder = Folder::new();
    folder.write("old", "start = 0\r\nspeed = 20\r\ncontrol_range = 4\r\nleft_name = canada\r\n");
    let (mut server, address) = folder.serve("-no -lo -pf old");
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.connect(address).unwrap();
    socket.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    socket.send(b"(c p l)").unwrap();

    let mut buffer = [0; 1024];
    loop {
        let length = socket.recv(&mut buffer).unwrap();
        let words: Vec<&str> = str::from_utf8(&buffer[..length]).unwrap().split(' ').collect();
        let number = |index: usize| words[index].parse::<f64>().unwrap();
        let bearing = |x: f64, y: f64| (y - number(5)).atan2(x - number(4)).to_degrees();
        let command = match words[..] {
            ["(r", _, _, "0", "canada", "1", ..] => break,
            ["(s", .., "l", "1", ")"] => format!("(k {} 100)", bearing(5000.0, 0.0)),
            ["(s", ..] => format!("(d {} 70)", bearing(number(8), number(9))),
            _ => continue,
        };
        socket.send(command.as_bytes()).unwrap();
    }
    server.type_line("quit");
    assert_eq!(server.finish().result()["winner"], 0);
    folder.run("verify saved0").assert_exit(0, &["ok"]);
}

#[test]
fn each_releases_properties_mean_what_they_meant() {
    let folder = Folder::new();
    let config = |text: &str, flags: &str| {
        folder.write("old", text);
        let finished = folder.run_server(&format!("--print-config {flags} -pf old"));
        assert_eq!(finished.stderr, "");
        finished
    };
    let early = "wait_time = 30\nhalf_time = 300\noffside = true\nteam_full = 5";
    config(early, "-no").assert_exit(
        0,
        &["\nstart = 0.5\n", "half_time = 5.5\n", "offside = false\n", "team_full = 5\n"],
    );
    let later = "port_number=7000\nport=7001\nlog_on=true\noffside_on=false\ngames_to_play=3\nreset_score=true\n\
                 sim_step_seconds=0.05\nno_game_seconds=55\nhalf_time=2.0";
    let expected = [
        "port = 7000\n",
        "record = true\n",
        "offside = false\n",
        "matches = 3\n",
        "heartrate = 0.05\n",
        "half_time = 3\n",
    ];
    config(later, "").assert_exit(0, &expected);
    config(later, "-po 9").assert_exit(0, &["port = 9\n"]);
    let printed = config(later, "").stdout;
    assert_eq!(config(&printed, "").stdout, printed);

    folder.write("old", early);
    folder
        .serve("-pf old")
        .0
        .await_stdout("half_time = 300 is read as the length of a half in seconds");
    folder.write("old", "half_time = 300");
    folder
        .run_server("-pf old")
        .assert_exit(2, &["old:1: `half_time`", "in seconds", "in minutes"]);
}

#[test]
fn a_match_is_exported_in_each_dialect_and_opens_again() {
    let folder = Folder::new();
    let call = "match classic greedy idle --variant 2v2 --seed 1 --turns 900 --record ours --json";
    let result = folder.run(call).result();
    assert_ne!(result["score"], json!([0, 0]));
    for (dialect, first_line) in [
        ("1.3", "(r 0 1 0 greedy 0 idle 0)"),
        ("1.5", "(r 0 2 0 l greedy 0 0 idle 0 0 1 1)"),
        ("2.2", "(0 r 0 2 0 -1 l greedy 0 0 idle 0 0 1 1)"),
    ] {
        let text = folder.run(&format!("export ours --format tos --dialect {dialect}")).stdout;
        assert_eq!(text.lines().next(), Some(first_line));
        folder.write("theirs", text.replace('\n', "\r\n"));
        folder.run("verify theirs").assert_exit(0, &["holds no actions"]);
        let lines = folder.recording("theirs");
        assert_eq!(
            (&lines[0]["teams"], &lines[902]["result"]["score"]),
            (&json!(["greedy", "idle"]), &result["score"])
        );
        assert_eq!(
            lines[500]["state"]["ball"]["x"],
            folder.recording("ours")[500]["state"]["ball"]["x"]
        );
        assert_eq!(folder.run("export theirs --format csv").stdout.lines().count(), 902);
    }
    folder.run("match soccer idle idle --turns 1 --record soccer");
    folder.run("export soccer --format tos").assert_exit(2, &["only classic"]);
}

#[test]
fn an_old_recording_keeps_its_chat_and_may_be_cut_but_not_damaged() {
    let folder = Folder::new();
    let whole = "(v 0 0 0 f 0 )\n(r 1 1 11 Ajax 0 Arsenal 0)\n(v 1 5 -5 r 2 (r 2 10 20 90 ) )\n(h 1 r 2 on (my way)\n";
    folder.write("old", whole);
    let exported = folder.run("export old --format tos").stdout;
    assert!(exported.ends_with(whole.split_once('\n').unwrap().1), "{exported}");
    folder.write("old", format!("{whole}(v 2 5 -5 r 2 (r 2 1"));
    folder.run("export old").assert_exit(0, &["cut short", "on (my way"]);
    folder.write("old", format!("{whole}(v 2 x)\n"));
    folder.run("verify old").assert_exit(1, &["damaged at line 5"]);
}

#[test]
fn a_2_2_recording_plays_with_any_shirt_numbers_and_extra_flags() {
    let folder = Folder::new();
    let entry = |side: &str, number: u32| {
        format!("({side} {number} -2500 {number} 0 false false {} ) ", number == 12)
    };
    let left = [12, 2, 99].map(|number| entry("l", number)).concat();
    let twelve_right: String = (1..=12).map(|number| entry("r", number)).collect();
    let newcomer = entry("l", 1);
    let views =
        format!("(0 v 0 0 0 l 12 {left}{twelve_right})\n(0 v 1 0 0 l 99 {newcomer}{left})\n");
    folder.write("real", format!("{views}(0 h 1 l 12 mine)\n(0 h 1 r 40 gone)\n(0 b t)\n"));

    folder.run("verify real").assert_exit(0, &["holds no actions"]);
    let lines = folder.recording("real");
    let (first, second) = (&lines[1]["state"], &lines[2]["state"]);
    let numbers = |state: &serde_json::Value| {
        let players = state["players"].as_array().unwrap();
        json!(players.iter().map(|player| &player["number"]).collect::<Vec<_>>())
    };
    assert_eq!(numbers(first), json!([12, 2, 99, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]));
    assert_eq!(numbers(second), json!([12, 2, 99, 1]), "everybody keeps his seat");
    assert_eq!([&first["ball"]["controller"], &second["ball"]["controller"]], [0, 2]);
    assert_eq!([&first["players"][0]["keeper"], &first["players"][1]["keeper"]], [true, false]);
    assert_eq!(lines[2]["events"], json!([{"kind": "say", "seat": 0, "text": "mine"}]));
}
