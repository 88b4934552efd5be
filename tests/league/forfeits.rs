//! Every misbehaving bot here ends by itself within a minute.

use crate::ANSWER;
use crate::LeagueFolder;

/// Only sleeping or computing on purpose can use this up.
const SMALL_BANK: &str = "--set league.time_bank_ms=500 --set league.turn_ms=1";

fn cup_of(half_turns: u32, flags: &str, misdeed: &str) -> (LeagueFolder, String) {
    let folder = LeagueFolder::with_league(half_turns, flags);
    folder.write_bot("bad.py", &format!("{misdeed}\n{ANSWER}"));
    folder.enter("bad.py idle");
    let told = folder.play_cup("--seed 1").stderr;
    (folder, told)
}

#[test]
fn a_crash_forfeits_its_match_and_the_organiser_sees_why() {
    let (folder, told) = cup_of(5, "", "1 / (3 - seen['turn'])");
    folder.assert_always("bad.py", "crash");
    assert!(told.contains("bad.py forfeited 4") && told.contains("ZeroDivisionError"), "{told}");
    assert!(folder.logs_of("idle").iter().all(String::is_empty));
    let last = &folder.table()[1];
    assert_eq!([&last["lost"], &last["forfeited"]], [4, 4]);
    folder.run("verify class/recordings/cup-1/match-1").assert_exit(0, &["ok"]);
}

#[test]
fn a_dawdler_is_barred_in_the_warm_up_and_delays_no_match() {
    let (folder, told) = cup_of(600, SMALL_BANK, "time.sleep(0.1)");
    folder.assert_always("bad.py", "time");
    assert!(told.contains("in the warm-up") && told.contains("500ms in hand"), "{told}");
    assert!(folder.league().matches(1).unwrap().iter().all(|played| !played.has_recording));
}

#[test]
fn a_bot_that_never_answers_is_asked_whether_it_flushes() {
    let (folder, told) = cup_of(5, "", "print('{}'); continue");
    folder.assert_always("bad.py", "time");
    assert!(told.contains("flush") && told.contains("endless loop"), "{told}");
}

#[test]
fn a_bot_that_hangs_spins_or_floods_after_the_warm_up_forfeits_each_match() {
    let spin = "[0 for _ in iter(lambda: time.process_time() < 20, False)]";
    for misdeed in ["time.sleep(60)", spin, "sys.stderr.write('\\n' * 5_000_000)"] {
        let (folder, _) = cup_of(60, SMALL_BANK, &format!("if seen['turn'] == 110: {misdeed}"));
        folder.assert_always("bad.py", "time");
        assert!(folder.league().matches(1).unwrap().iter().all(|played| played.has_recording));
    }
}

#[test]
fn a_slow_start_a_slow_turn_and_much_printing_cost_no_turn() {
    let misdeed = "time.sleep({0: 0.6, 2: 0.1}.get(seen['turn'], 0))\n\
        print('x' * 2000, 42, file=sys.stderr)\nprint('y' * 1_000_000)";
    let (folder, _) = cup_of(2, "--set league.time_bank_ms=500 --set league.turn_ms=200", misdeed);
    folder.assert_always("bad.py", "");
    let result = folder.recording("class/recordings/cup-1/match-1").pop().unwrap();
    assert!(result["result"]["seats"].as_array().unwrap().iter().all(|seat| seat["missed"] == 0));
    assert!(folder.logs_of("bad.py").iter().all(|log| log.contains("yyy") && log.len() < 20_000));
}

#[cfg(unix)]
#[test]
fn a_host_that_stalls_for_longer_than_the_bank_costs_a_bot_nothing() {
    use nix::sys::signal::{Signal, kill};
    let folder = LeagueFolder::with_league(5, "--set league.time_bank_ms=1000");
    let mark = folder.path("stalled");
    let stall = format!("open({mark:?}, 'w'); os.kill(os.getppid(), {})", Signal::SIGSTOP as i32);
    let once = format!("if seen['turn'] == 3 and not os.path.exists({mark:?}): {stall}");
    folder.write_bot("patient.py", &format!("{once}; time.sleep(1.5)\n{ANSWER}"));
    folder.enter("patient.py idle");
    let cup = folder.start("league cup class --no-sandbox --jobs 1");
    botliga_test_support::eventually("the stall", || mark.exists().then_some(()));
    std::thread::sleep(std::time::Duration::from_secs(2));
    // Again and again, in case the bot is slow to send its signal.
    botliga_test_support::eventually("the cup's end", || {
        kill(nix::unistd::Pid::from_raw(cup.child.id() as i32), Signal::SIGCONT).unwrap();
        folder.league().cups().unwrap()[0].finished_at
    });
    folder.assert_always("patient.py", "");
}

/// Both share one core, where the victim gives way, so by the clock it would lose as much time.
#[cfg(target_os = "linux")]
#[test]
fn an_opponent_that_keeps_a_core_busy_pays_for_it_and_its_victim_does_not() {
    let folder =
        LeagueFolder::with_league(60, "--set league.time_bank_ms=400 --set league.turn_ms=0");
    let pin = "if seen['turn'] == 109: os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])";
    let spin = |seconds| format!("end = time.process_time() + {seconds}");
    let busy = "while time.process_time() < end: pass";
    let (hog, victim) = (spin("5"), spin("0.01"));
    let hog = format!("if seen['turn'] == 110:\n    {hog}\n    {busy}");
    let victim = format!("if seen['turn'] >= 110:\n    os.nice(5)\n    {victim}\n    {busy}");
    folder.write_bot("hog.py", &format!("{pin}\n{hog}\n{ANSWER}"));
    folder.write_bot("victim.py", &format!("{pin}\n{victim}\n{ANSWER}"));
    folder.enter("hog.py victim.py");
    folder.play_cup("--jobs 1");
    folder.assert_always("hog.py", "time");
    folder.assert_always("victim.py", "");
}

#[cfg(target_os = "linux")]
#[test]
fn processes_are_counted_even_where_the_kernel_does_not_limit_them() {
    let folder = LeagueFolder::with_league(1, "--set league.processes=32");
    let brood = "if seen['turn'] == 0: [subprocess.Popen(['sleep', '30']) for _ in range(40)]";
    folder.write_bot("brood.py", &format!("{brood}\n{ANSWER}"));
    folder.enter("brood.py idle");
    folder.run("league cup class --no-sandbox").assert_exit(0, &["too many processes"]);
    folder.assert_always("brood.py", "processes");
}

#[test]
fn a_syntax_error_is_a_failed_build_with_its_file_and_line() {
    let folder = LeagueFolder::with_league(5, "");
    folder.run("new soccer python ada").assert_exit(0, &[]);
    folder.write("ada/bot.py", "\ndef bl_act(seen)\n");
    folder.enter("ada idle");
    folder.play_cup("").assert_exit(0, &["does not build", "bot.py\", line 2", "SyntaxError"]);
    folder.assert_always("ada", "build");
}

#[test]
fn a_bot_that_crashes_before_its_first_answer_is_barred_and_beats_nobody() {
    let folder = LeagueFolder::with_league(5, "");
    folder.write("crash.py", "import no_such_module");
    folder.write("typo.py", "(");
    folder.enter("crash.py typo.py idle");
    let finished = folder.play_cup("");
    finished.assert_exit(0, &["no_such_module", "Barred in the warm-up", "idle wins cup"]);
    assert!(folder.league().matches(1).unwrap().iter().all(|played| !played.is_knockout));
    folder.assert_always("crash.py", "crash");
    assert!(folder.league().table().unwrap().iter().all(|row| row.name == "idle" || row.won == 0));
}

#[test]
fn a_bot_pays_for_its_simulations() {
    let ask = |rollouts: u32| {
        let request = format!(
            "json.dumps({{'simulate': [{{'turns': 2000, 'others': 'greedy'}}] * {rollouts}}})"
        );
        format!(
            "print({request}, flush=True); assert json.loads(sys.stdin.readline())['simulated']"
        )
    };
    // Each of these requests takes us tens of milliseconds, and the bot almost none.
    let (folder, _) = cup_of(1000, SMALL_BANK, &ask(100));
    folder.assert_always("bad.py", "time");
    let (folder, _) = cup_of(5, "", &ask(1));
    folder.assert_always("bad.py", "");
}

#[test]
fn nobody_wins_a_cup_in_which_everybody_is_barred() {
    let folder = LeagueFolder::with_league(5, "");
    folder.write("one.sh", "exit 1");
    folder.write("two.sh", "exit 2");
    folder.enter("one.sh two.sh");
    folder.start_cup("").finish().assert_exit(0, &["nobody has won cup 1"]);
    assert!(folder.league().table().unwrap().iter().all(|row| row.cups_won == 0));
}
