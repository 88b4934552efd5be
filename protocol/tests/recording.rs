//! Recordings that are whole, cut, damaged and tampered with.

use std::io::Cursor;

use botliga_games::settings::{Setting, Settings};
use botliga_games::{Answer, GameKind, HouseBot, Match, Setup};
use botliga_protocol::recording::{
    self, Ending, Header, Last, ReadError, Reader, Turn, Verdict, Writer,
};
use serde_json::{Value, json};

fn record(turns: i64) -> Vec<u8> {
    let mut settings = Settings::default();
    settings.set("soccer.half_turns", Setting::Whole(turns / 2));
    let mut game =
        Match::new(Setup::new(GameKind::Soccer, Some("1v1"), &settings).unwrap()).unwrap();
    let greedy = HouseBot::named(GameKind::Soccer, "greedy").unwrap();
    let mut writer = Writer::new(Vec::new(), &Header::new(&game, Vec::new())).unwrap();
    while !game.is_over() {
        let answers = [Answer::OnTime(game.state().house_action(greedy, 0)), Answer::Missed];
        writer.write_turn(&Turn::new(&game, &answers)).unwrap();
        game.step(&answers);
        if game.turns_played().is_multiple_of(10) {
            writer.flush().unwrap();
        }
    }
    writer.finish(&Last::new(&game, game.result("stopped"))).unwrap()
}

fn verify(bytes: &[u8]) -> Result<Verdict, ReadError> {
    recording::verify(Reader::new(Cursor::new(bytes.to_vec()))?)
}

/// The verdict on a short recording after `edit` has had its lines.
fn verify_edited(edit: impl FnOnce(&mut Vec<Value>)) -> Result<Verdict, ReadError> {
    let text = String::from_utf8(zstd::decode_all(&record(80)[..]).unwrap()).unwrap();
    let mut lines: Vec<Value> =
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    edit(&mut lines);
    verify(lines.iter().map(|line| format!("{line}\n")).collect::<String>().as_bytes())
}

fn differing_turn(edit: impl FnOnce(&mut Vec<Value>)) -> (u32, String) {
    match verify_edited(edit).unwrap() {
        Verdict::Differs { turn, difference } => (turn, difference),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_thirty_minute_recording_opens_whole() {
    let Verdict::Confirmed(result) = verify(&record(18_000)).unwrap() else {
        panic!("not confirmed");
    };
    assert_eq!((result.turns, result.seats[1].missed), (18_000, 18_000));
}

#[test]
fn a_recording_cut_at_any_byte_plays_its_beginning_and_says_so() {
    let whole = record(40);
    let mut turns_so_far = None;
    for length in 0..whole.len() {
        match verify(&whole[..length]) {
            Err(ReadError::NoHeader) => assert_eq!(turns_so_far, None),
            Ok(Verdict::CutShort { turns }) => assert!(turns_so_far.replace(turns) <= Some(turns)),
            other => panic!("cut to {length} bytes: {other:?}"),
        }
    }
    assert_eq!(turns_so_far, Some(40));
}

#[test]
fn a_changed_byte_is_never_confirmed() {
    let whole = record(40);
    // The first bytes hold flags that do not change the content.
    for position in (8..whole.len()).step_by(7) {
        let mut damaged = whole.clone();
        damaged[position] ^= 0x10;
        let is_confirmed = matches!(verify(&damaged), Ok(Verdict::Confirmed(_)));
        assert!(
            !is_confirmed
                || zstd::decode_all(&damaged[..]).ok() == zstd::decode_all(&whole[..]).ok()
        );
    }
}

#[test]
fn verify_names_the_first_turn_that_differs() {
    let (turn, difference) = differing_turn(|lines| lines[31]["state"]["ball"]["x"] = json!(1));
    assert!(turn == 30 && difference.starts_with("state.ball.x is recorded as 1,"), "{difference}");
    assert_eq!(
        differing_turn(|lines| lines[31]["actions"][1] = json!({"head": {"pitch": 1, "yaw": 0}})).0,
        31
    );
    assert_eq!(differing_turn(|lines| lines[0]["seed"] = json!(5)).0, 0);
    assert_eq!(differing_turn(|lines| drop(lines.remove(21))).0, 20);
    for (field, value) in
        [("score", json!([9, 0])), ("hash", json!("00")), ("reason", json!("judges"))]
    {
        let (turn, difference) = differing_turn(|lines| lines[81]["result"][field] = value);
        assert!(turn == 80 && difference.starts_with(&format!("result.{field}")), "{difference}");
    }
}

#[test]
fn other_rules_are_no_mismatch_and_a_newer_format_is_refused() {
    let verdict = verify_edited(|lines| {
        lines[0]["rules_version"] = json!(999);
        lines[5]["state"] = json!("of another shape");
    });
    assert!(matches!(verdict, Ok(Verdict::OtherRules { recorded: 999, .. })));
    assert!(matches!(
        verify_edited(|lines| lines[0]["format"] = json!(2)),
        Err(ReadError::NewerFormat(2))
    ));
}

#[test]
fn a_header_with_impossible_settings_is_an_error() {
    let error =
        verify_edited(|lines| lines[0]["settings"]["soccer.tick_ms"] = json!(0)).unwrap_err();
    assert!(error.to_string().contains("`soccer.tick_ms` must be"), "{error}");
}

#[test]
fn a_line_that_inflates_hugely_is_refused() {
    let bomb = zstd::encode_all(&vec![b'{'; 8 << 20][..], 1).unwrap();
    assert!(verify(&bomb).unwrap_err().to_string().contains("limit of 1 MB"));
}

#[test]
fn a_small_file_of_endless_lines_is_refused_early() {
    let line = format!("{{\"turn\":0}}{}\n", " ".repeat(500_000));
    let plain = zstd::decode_all(&record(2)[..]).unwrap();
    let header = plain.split_inclusive(|byte| *byte == b'\n').next().unwrap();
    let [header, line] = [header, line.as_bytes()].map(|text| zstd::encode_all(text, 1).unwrap());
    let ten_gigabytes = [header, line.repeat(20_000)].concat();

    let mut reader = Reader::new(std::io::Cursor::new(ten_gigabytes)).unwrap();
    let error = reader.skip_to_result().unwrap_err();
    assert!(error.to_string().contains("inflates more than"), "{error}");
    assert!(matches!(error, ReadError::Damaged { line: ..100, .. }), "{error}");
}

#[test]
fn a_cut_file_is_exported_as_far_as_it_goes() {
    let (whole, file) = (record(80), tempfile::NamedTempFile::new().unwrap());
    std::fs::write(&file, &whole[..whole.len() / 2]).unwrap();
    let (mut lines, mut table) = (Vec::new(), Vec::new());
    assert_eq!(recording::export_jsonl(file.path(), &mut lines).unwrap(), Ending::CutShort);
    assert_eq!(recording::export_csv(file.path(), &mut table).unwrap(), Ending::CutShort);

    assert!(lines.len() > 10_000 && zstd::decode_all(&whole[..]).unwrap().starts_with(&lines));
    let mut table = csv::Reader::from_reader(&table[..]);
    let ball_x = table.headers().unwrap().iter().position(|name| name == "ball.x").unwrap();
    let rows: Vec<csv::StringRecord> = table.records().map(Result::unwrap).collect();
    assert_eq!((&rows[3][0], &rows[3][ball_x]), ("3", "4500"));
    assert_eq!(rows.len() + 1, lines.iter().filter(|byte| **byte == b'\n').count());
}

#[test]
fn numbered_recordings_never_overwrite_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let header = Reader::new(Cursor::new(record(2))).unwrap().header;
    std::fs::write(folder.path().join("saved0"), "precious").unwrap();
    let (_, path) = Writer::create_numbered(folder.path(), &mut 0, &header).unwrap();
    assert_eq!(path, folder.path().join("saved1"));
    assert!(Writer::create(&folder.path().join("saved0"), &header).is_err());
    assert!(Writer::create(&path, &header).is_ok(), "a named recording may replace an older one");
    assert_eq!(std::fs::read(folder.path().join("saved0")).unwrap(), b"precious");
}

/// These files never change. One under older rules must still open, and one under today's must
/// verify, which also shows that a seed plays the same on every platform.
#[test]
fn a_stored_recording_of_each_game_opens_whole() {
    for game in GameKind::all() {
        let path = format!("{}/tests/fixtures/format-1-{game}.zst", env!("CARGO_MANIFEST_DIR"));
        let mut lines = Vec::new();
        assert_eq!(recording::export_jsonl(path.as_ref(), &mut lines).unwrap(), Ending::Whole);
        assert_eq!(lines.iter().filter(|byte| **byte == b'\n').count(), 82);
        let verdict = verify(&lines).unwrap();
        assert!(matches!(verdict, Verdict::Confirmed(_)), "{verdict:?}");
    }
}
