//! What the programs say about themselves.

use botliga_test_support::{BOTLIGA, Folder, Running, SERVER};

/// The names under `Commands:` in a page of help.
fn subcommands(help: &str) -> Vec<String> {
    let list = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let entries = list.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let names = entries.filter_map(|line| line.split_whitespace().next());
    names.filter(|name| *name != "help").map(str::to_owned).collect()
}

#[test]
fn every_command_has_an_example_of_itself_in_its_help() {
    let folder = Folder::new();
    folder.run_server("--help").assert_exit(0, &["Example: botliga-server "]);
    let (mut unread, mut pages) = (vec![String::new()], 0);
    while let Some(command) = unread.pop() {
        let help = folder.run(&format!("{command} --help")).stdout;
        let example = help.split_once("Example: ").map_or("", |(_, example)| example);
        assert!(example.contains(&format!("botliga{command}")), "{help}");
        unread.extend(subcommands(&help).iter().map(|name| format!("{command} {name}")));
        pages += 1;
    }
    assert!(pages > 25, "only {pages} pages were found");
}

#[test]
fn both_programs_give_their_version() {
    for (program, name) in [(&BOTLIGA, "botliga"), (&SERVER, "botliga-server")] {
        let printed = Running::new(&mut Folder::new().command(program, "--version")).finish();
        assert_eq!(printed.stdout, format!("{name} {}\n", env!("CARGO_PKG_VERSION")));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_a_command_and_a_flag_of_the_server() {
    let complete = |program: &str, typed: &str| {
        let script = format!(
            "source <(\"$0\" completions bash {program}); COMP_WORDS=({program} {typed}); \
             COMP_CWORD=1; $(complete -p {program} | grep -o '_botliga[^ ]*') {program} {typed} \
             {program}; echo ${{COMPREPLY[@]}}"
        );
        let folder = Folder::new();
        Running::new(folder.command("bash", "-c").args([&script, &*BOTLIGA])).finish().stdout
    };
    assert_eq!(complete("botliga", "lea"), "league\n");
    assert_eq!(complete("botliga-server", "--pri"), "--print-config\n");
}

#[test]
fn help_and_errors_name_every_house_bot_in_order() {
    let folder = Folder::new();
    let ladder = "idle, random, rookie, greedy, club, pro";
    for command in ["match", "bot", "play", "compare", "debug", "league add"] {
        let help = folder.run(&format!("{command} --help")).stdout;
        let words = help.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(words.contains(&format!("classic: {ladder}")), "{help}");
    }
    folder.run("match classic nobody idle").assert_exit(2, &[ladder]);
    assert!(folder.run("completions bash").stdout.contains("rookie greedy club pro"));
}

#[test]
fn a_house_bot_that_hides_a_file_of_the_same_name_says_so() {
    let folder = Folder::new();
    folder.write("club", "");
    folder.run("match classic club idle --turns 1").assert_exit(0, &["write ./club"]);
}
