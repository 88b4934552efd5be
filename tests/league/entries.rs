use std::fs;

use botliga_league::{Entry, MAX_ENTRY_BYTES, MAX_ENTRY_FILES};

use crate::ANSWER;
use botliga_test_support::PYTHON;

use crate::LeagueFolder;

#[test]
fn each_upload_is_a_version_and_a_copy_without_litter() {
    let folder = LeagueFolder::with_league(5, "");
    folder.run("new soccer python ada").assert_exit(0, &[]);
    for name in ["lib", "__pycache__", ".git"] {
        fs::create_dir(folder.path("ada").join(name)).unwrap();
        folder.write(&format!("ada/{name}/weights"), [0, 255]);
    }
    folder.run("league add class ada ada").assert_exit(0, &["version 1", "5 files"]);
    folder.write("ada/bot.py", "act = lambda seen: {}");
    folder.run("league add class ada ada/bot.py").assert_exit(0, &["version 2", "5 files"]);
    fs::remove_dir_all(folder.path("ada")).unwrap();

    folder.run("league source class ada new").assert_exit(0, &["version 2"]);
    folder.run("league source class ada old --version 1").assert_exit(0, &[]);
    folder
        .run("league source class ada old")
        .assert_exit(1, &["cannot make old", "name a new folder"]);
    folder.run("league source class adda x").assert_exit(2, &["did you mean `ada`"]);
    let read = |name| fs::read(folder.path(name)).unwrap();
    assert_eq!(
        [read("new/bot.py"), read("old/lib/weights")],
        [b"act = lambda seen: {}".to_vec(), vec![0, 255]]
    );
    assert!(String::from_utf8(read("old/bot.py")).unwrap().contains("bl_act"));
}

#[test]
fn a_command_line_is_kept_with_the_files_that_it_names() {
    let folder = LeagueFolder::with_league(5, "");
    folder.write_bot("my bot.py", &format!("print(sys.argv[1], file=sys.stderr)\n{ANSWER}"));
    let command = format!("{PYTHON} 'my bot.py' --depth=3");
    folder.run_words(&["league", "add", "class", "ada", &command]).assert_exit(0, &["2 files"]);
    fs::remove_file(folder.path("my bot.py")).unwrap();
    folder.enter("idle");
    folder.play_cup("");
    assert!(folder.logs_of("ada")[0].contains("--depth=3"));
}

#[cfg(unix)]
#[test]
fn a_start_script_may_come_from_windows() {
    let folder = LeagueFolder::with_league(5, "");
    fs::create_dir(folder.path("ada")).unwrap();
    folder.write_bot("ada/mine.py", ANSWER);
    folder.write("ada/run.sh", "\u{feff}python3 mine.py\r\n");
    folder.enter("ada idle");
    folder.play_cup("");
    folder.assert_always("ada", "");
}

#[test]
fn odd_names_stay_plain_text_and_name_no_file() {
    let folder = LeagueFolder::with_league(1, "");
    let add = |name: &str| folder.run_words(&["league", "add", "class", "--", name, "idle"]);
    for name in ["", "  ", "a\nb", "\u{1b}[2J", &"x".repeat(81), "\u{3164}", "\u{200b} \u{2800}"] {
        let refused = add(name);
        refused.assert_exit(2, &["cannot be a name"]);
        assert!(!refused.stderr.contains('\u{1b}'));
    }
    let names = [
        "../x",
        "<b>",
        "=1+1",
        "-2",
        "⚽",
        "a,\"b",
        "'); DROP TABLE x",
        "Тестовая Ученица Примерова",
    ];
    names.iter().for_each(|name| add(name).assert_exit(0, &["version 1"]));
    folder.play_cup("").assert_exit(0, &names);

    let table = folder.table();
    assert!(
        names.iter().all(|name| table.as_array().unwrap().iter().any(|row| row["name"] == *name))
    );
    let csv = folder.run("league table class --csv");
    csv.assert_exit(0, &[",'=1+1,", ",'-2,", ",\"a,\"\"b\","]);
    let keys: Vec<&str> = table[0].as_object().unwrap().keys().map(String::as_str).collect();
    assert_eq!(csv.stdout.lines().next().unwrap(), keys.join(","));
    let recordings = fs::read_dir(folder.path("class/recordings/cup-1")).unwrap().flatten();
    assert!(
        recordings.into_iter().all(|file| file.file_name().to_string_lossy().starts_with("match-"))
    );
}

#[test]
fn files_that_could_leave_their_folder_or_clash_or_are_too_many_are_refused() {
    let refusal = |extra: Vec<(String, Vec<u8>)>| {
        let files = extra.into_iter().chain([("run.sh".to_owned(), Vec::new())]);
        Entry::from_files(files).err().map(|error| error.to_string()).unwrap_or_default()
    };
    let named = |names: &[&str]| names.iter().map(|name| (name.to_string(), Vec::new())).collect();
    for name in ["../x", "/etc/x", "a//b", "a/./b", "", "C:x", "a\\b", "a\n", "target/bot", ".x"] {
        assert!(refusal(named(&[name])).starts_with("the file name"), "{name}");
    }
    for names in [["run.sh", "a"], ["a", "a/b"], ["a", "A"]] {
        assert!(refusal(named(&names)).starts_with("two files"), "{names:?}");
    }
    let many = (0..MAX_ENTRY_FILES).map(|number| (number.to_string(), Vec::new())).collect();
    assert!(refusal(many).contains("200 files"));
    assert!(refusal(vec![("big".into(), vec![0; MAX_ENTRY_BYTES + 1])]).contains("8 MB"));
    assert_eq!(refusal(vec![("a/big".into(), vec![0; MAX_ENTRY_BYTES])]), "");
}

#[test]
fn a_wrong_call_names_its_cause_and_stores_nothing() {
    let folder = LeagueFolder::with_league(5, "");
    folder.write("notes.txt", "");
    folder.run("league add class ada gredy").assert_exit(2, &["did you mean `greedy`"]);
    folder
        .run("league add class ada notes.txt")
        .assert_exit(2, &["notes.txt: cannot tell how to run"]);
    folder.run("league add nowhere ada idle").assert_exit(2, &["holds no league"]);
    folder
        .run("league init class --game rumble")
        .assert_exit(2, &["already holds", "another folder"]);
    folder.run("league init x --game soccer --set league.memory_mb=1").assert_exit(2, &["128"]);
    folder.run("league matches class").assert_exit(2, &["no cup yet", "league cup"]);
    let misspelt = folder.run("league init y --game soccer --set soccer.half_turn=100");
    misspelt.assert_exit(2, &["unknown key; did you mean `soccer.half_turns`"]);
    assert!(!folder.path("y").exists());
    assert!(folder.league().entrants().unwrap().is_empty());
}

#[cfg(unix)]
#[test]
fn a_link_is_left_out_and_never_read() {
    let folder = LeagueFolder::with_league(5, "");
    folder.run("new soccer python ada").assert_exit(0, &[]);
    folder.write("marks", "secret");
    std::os::unix::fs::symlink(folder.path("marks"), folder.path("ada/stolen")).unwrap();
    folder
        .run("league add class ada ada --no-trial")
        .assert_exit(0, &["left out `stolen` (a link"]);
    assert!(!folder.league().source(1, 1).unwrap().unwrap().files().contains_key("stolen"));
}

#[test]
fn a_token_is_stored_only_as_a_hash_and_can_be_replaced_or_revoked() {
    let folder = LeagueFolder::with_league(5, "");
    let invite = || folder.run("league invite class ada").stdout.trim().to_owned();
    let holder = |token: &str| folder.league().entrant_with_token(token).unwrap().map(|it| it.name);
    let (older, newer) = (invite(), invite());
    assert_eq!([holder(&older), holder(&newer), holder("")], [None, Some("ada".into()), None]);
    let stored = fs::read(folder.path("class/league.db")).unwrap();
    let in_hex: String = stored.iter().map(|byte| format!("{byte:02x}")).collect();
    assert!(!String::from_utf8_lossy(&stored).contains(&newer) && !in_hex.contains(&newer));

    folder.run("league revoke class ada").assert_exit(0, &[]);
    assert_eq!(holder(&newer), None);
}

#[test]
fn a_removed_entrant_leaves_the_table_and_the_ratings_of_the_others_stay() {
    let folder = LeagueFolder::with_league(100, "");
    folder.enter("greedy idle random");
    folder.play_cup("--seed 1");
    let before = folder.league().table().unwrap();
    folder.run(&format!("league remove class {}", before[2].name)).assert_exit(0, &[]);
    folder.run("league entrants class").assert_exit(0, &["removed"]);
    assert_eq!(folder.league().table().unwrap(), before[..2]);
    folder.play_cup("--seed 1").assert_exit(0, &["cup 2: 2 matches"]);
}

#[test]
fn a_starters_one_file_and_a_folder_in_a_folder_play_and_an_archive_is_named() {
    let folder = LeagueFolder::with_league(5, "");
    fs::create_dir_all(folder.path("unpacked/ben")).unwrap();
    folder.run("new soccer python unpacked/ben/mine").assert_exit(0, &[]);
    fs::copy(folder.path("unpacked/ben/mine/bot.py"), folder.path("bot.py")).unwrap();
    folder.run("league add class ada bot.py").assert_exit(0, &["version 1"]);
    folder.run("league add class ben unpacked").assert_exit(0, &["version 1"]);
    folder.write_bot("bot.py", &format!("act = lambda: 0; act()\n{ANSWER}"));
    folder.run("league add class cy bot.py").assert_exit(0, &["1 file"]);
    folder.write("dee.ZIP", "PK");
    folder.run("league add class dee dee.ZIP").assert_exit(2, &["not a zip"]);

    folder.play_cup("");
    let table = folder.run("league table class --json").result();
    let forfeits: Vec<_> = table.as_array().unwrap().iter().map(|row| &row["forfeited"]).collect();
    assert_eq!(forfeits, [0, 0, 0]);
}

#[test]
fn a_new_entrant_is_announced_and_a_name_from_a_mac_is_no_new_one() {
    let folder = LeagueFolder::with_league(5, "");
    folder.run("league add class zoe\u{308} idle").assert_exit(0, &["`zoë` is a new entrant"]);
    let again = folder.run("league add class zoë idle");
    again.assert_exit(0, &["version 2"]);
    assert_eq!(again.stderr, "");
    let hints = ["`zoe` is a new entrant; did you mean `zoë`?", "botliga submit", "/#token="];
    folder.run("league invite class zoe").assert_exit(0, &hints);
    folder.run("league add class ZOË idle").assert_exit(0, &["`zoë`, which looks the same"]);
    folder.run("league remove class zoe\u{308}").assert_exit(0, &[]);
}

#[test]
fn what_check_passes_for_a_league_a_cup_plays() {
    let folder = LeagueFolder::with_league(5, "");
    folder.run("new soccer python ada").assert_exit(0, &[]);
    folder.write("ada/unused.py", "def broken(:");
    let writes_a_log = "def bl_act(seen):\n    open('bot.log', 'a').write('x')\n    return {}";
    folder.write("ada/bot.py", writes_a_log);
    let sandbox = crate::sandbox_flag();
    let call = format!("check soccer ada --league --variant 1v1 --turns 30 {sandbox}");
    folder.run(&call).assert_exit(0, &["Nothing is wrong with ada"]);
    assert!(!folder.path("ada/bot.log").exists());
    folder.enter("ada idle");
    folder.play_cup("");
    folder.assert_always("ada", "");

    folder.write("ada/bot.py", "import time\ndef bl_act(seen): time.sleep(0.2); return {}");
    let hurried = folder.run(&format!("{call} --set league.time_bank_ms=100"));
    hurried.assert_exit(1, &["100 ms in hand", "ran out of time"]);
}
