use botliga_test_support::{Folder, Running, SERVER, project_file};

fn config_of(file: impl AsRef<[u8]>) -> botliga_test_support::Finished {
    let folder = Folder::new();
    folder.write("properties", file);
    folder.run_server("--print-config")
}

#[test]
fn the_samples_load_and_those_of_defaults_change_nothing() {
    let defaults = config_of("").stdout;
    for entry in std::fs::read_dir(project_file("properties")).unwrap() {
        let text = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        let finished = config_of(&text);
        assert_eq!((finished.code, finished.stderr.as_str()), (Some(0), ""));
        assert_eq!(finished.stdout == defaults, text.contains("at its default"), "{text}");
    }
}

#[test]
fn every_key_is_in_a_sample_and_in_the_docs() {
    let text_of = |folder: &str| -> String {
        let entries = std::fs::read_dir(project_file(folder)).unwrap();
        entries.filter_map(|entry| std::fs::read_to_string(entry.unwrap().path()).ok()).collect()
    };
    let (samples, docs) = (text_of("properties"), text_of("docs"));
    for spec in botliga_server::setting_specs() {
        assert!(samples.contains(&format!("{} = ", spec.key)), "{}", spec.key);
        assert!(docs.contains(&format!("`{}`", spec.key)), "{}", spec.key);
    }
}

#[test]
fn the_printed_config_is_sorted_and_reads_back_the_same() {
    let printed = config_of("left_name = A \\#1\nspeed = 0.5\nidle = 0.1").stdout;
    assert!(printed.lines().map(|line| line.split(' ').next()).is_sorted());
    assert!(printed.contains("\nport = 7777\n") && printed.contains("idle = 0.1\n"), "{printed}");
    assert_eq!(config_of(&printed).stdout, printed);
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let clean = "port = 9000\nleft_name = Köln\nspeed = 1.5\n";
    let expected = config_of(clean).stdout;
    assert!(expected.contains("left_name = Köln\n") && expected.contains("speed = 1.5\n"));
    let with_bom = format!("\u{feff}{clean}").replace('\n', "\r\n");
    for file in [
        with_bom.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        with_bom.into_bytes(),
        clean.chars().map(|character| character as u8).collect(),
        "PORT: 9000 # ours\nLeft_Name   Köln  \nspeed=1.5;faster".as_bytes().to_vec(),
    ] {
        assert_eq!(config_of(file).stdout, expected);
    }
}

#[test]
fn a_bad_value_stops_the_start_and_an_unknown_key_warns() {
    config_of("\nspeed = 1,5")
        .assert_exit(2, &["properties:2: `speed` must be a number from 0.01 to 1000, not `1,5`"]);
    config_of("fill = gredy").assert_exit(2, &["properties:1: `fill` must be none or one of idle"]);
    config_of("viewer_ful = 3").assert_exit(0, &["properties:1:", "did you mean `viewer_full`?"]);
    Folder::new().run_server("-pf gone").assert_exit(2, &["gone: cannot be read"]);
}

#[test]
fn flags_beat_variables_which_beat_the_file_and_only_the_server_reads_them_unasked() {
    let folder = Folder::new();
    folder.write("properties", "port = 1\nsoccer.max_fwd = 700\nsoccer.half_turns = 5");
    let mut command = folder.command(&SERVER, "-lo --print-config -po 3");
    command.env("BOTLIGA_PORT", "2").env("BOTLIGA_SOCCER__MAX_FWD", "800");
    let expected =
        ["port = 3\n", "soccer.max_fwd = 800\n", "soccer.half_turns = 5\n", "record = true\n"];
    Running::new(&mut command).finish().assert_exit(0, &expected);

    assert_eq!(folder.run("match soccer idle idle --json").result()["turns"], 1200);
    assert_eq!(
        folder.run("match soccer idle idle --json --properties properties").result()["turns"],
        10
    );
}
