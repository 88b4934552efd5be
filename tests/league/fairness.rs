//! No misbehaviour pays, and a host's fault costs nothing. Every bot here ends within a minute.

use std::sync::Arc;

use botliga_games::settings::Settings;
use botliga_league::{Entry, Fault, Job, Limits, LocalExecutor, Outcome, Rules, Side};
use botliga_sandbox::Sandbox;
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64;

use crate::{LeagueFolder, SANDBOX, skip};

const TURNS: u32 = 40;
/// Its answer depends on every turn that it has seen.
const REMEMBERING_BOT: &str = "import json, os, signal, sys, time
def compute(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end: pass
def once(mark):
    is_first = not os.path.exists(mark)
    open(mark, 'a').write('x')
    return is_first
memory = 0
for line in sys.stdin:
    turn = json.loads(line)['turn']
    memory = (memory * 7 + len(line)) % 500
    DEEDS
    print(json.dumps({'cmd_vel': {'vx': memory}}), flush=True)
";

/// A Python bot that does `deeds` before each answer.
fn bot(deeds: &str) -> Side {
    let source = REMEMBERING_BOT.replace("DEEDS", &deeds.replace('\n', "\n    "));
    let entry = Entry::from_files([("main.py".to_owned(), source.into_bytes())]).unwrap();
    Side { name: "bot".to_owned(), entry: Arc::new(entry) }
}

fn idle() -> Side {
    Side::house("soccer".parse().unwrap(), "idle").unwrap()
}

fn bank(time_bank_ms: u64, turn_ms: u64) -> Limits {
    Limits { time_bank_ms, turn_ms, ..Limits::default() }
}

fn play_in(sandbox: Sandbox, limits: Limits, sides: [Side; 2]) -> Outcome {
    let rules = Rules::new("soccer".parse().unwrap(), Some("1v1"), &Settings::default()).unwrap();
    let rules = Rules { limits, ..rules };
    let job = Job { rules, seed: 1, sides: sides.into(), turn_limit: Some(TURNS) };
    LocalExecutor::new(sandbox).play(&job).unwrap()
}

fn play(limits: Limits, sides: [Side; 2]) -> Outcome {
    play_in(SANDBOX.clone().unwrap_or_else(Sandbox::off), limits, sides)
}

fn faults(outcome: &Outcome) -> Vec<Option<Fault>> {
    outcome.forfeits.iter().map(|forfeit| Some(forfeit.as_ref()?.fault)).collect()
}

fn log_of(outcome: &Outcome, side: usize) -> Vec<&str> {
    outcome.notes[side].iter().flat_map(|note| note.log.as_deref()).collect()
}

#[test]
#[cfg_attr(windows, ignore = "it uses signals that only Unix has")]
fn whatever_an_entry_does_on_whichever_turn_it_forfeits_alone_where_the_match_stood() {
    let misdeeds = [
        ("os._exit(0)", Fault::Crash),
        ("os._exit(137)", Fault::Crash),
        ("os._exit(143)", Fault::Crash),
        ("os.kill(os.getpid(), 9)", Fault::Crash),
        ("os.kill(os.getpid(), signal.SIGSTOP)", Fault::Time),
        ("os.fork(); os.fork(); compute(20)", Fault::Time),
        (
            "[print('flood' * 999) for _ in iter(lambda: time.process_time() < 20, False)]",
            Fault::Time,
        ),
    ];
    let mut random = Pcg64::seed_from_u64(16);
    for (misdeed, fault) in misdeeds {
        let (turn, side) = (1 + random.next_u32() % (TURNS - 1), random.next_u32() as usize % 2);
        let mut sides = [bot("print('turn', turn)"), bot("print('turn', turn)")];
        sides[side] = bot(&format!("if turn == {turn}: {misdeed}"));
        let outcome = play(bank(200, 20), sides);

        let case = format!("side {side} on turn {turn}: {misdeed}");
        assert_eq!(
            [faults(&outcome)[side], faults(&outcome)[1 - side]],
            [Some(fault), None],
            "{case}"
        );
        assert_eq!(
            (outcome.winner(), outcome.result.as_ref().unwrap().turns),
            (Some(1 - side), turn)
        );
        let each_turn_once: Vec<_> = (0..=turn).map(|turn| format!("turn {turn}")).collect();
        assert_eq!(log_of(&outcome, 1 - side), each_turn_once, "{case}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "it uses signals that only Unix has")]
fn a_bot_that_is_killed_goes_on_with_its_memory_and_its_opponent_plays_no_turn_twice() {
    let folder = LeagueFolder::new();
    let (mark, starts) = (folder.path("killed"), folder.path("starts"));
    let killed =
        bot(&format!("print(turn)\nif turn == 25 and once({mark:?}): os.kill(os.getpid(), 9)"));
    let opponent = bot(&format!("if turn == 0: once({starts:?})"));
    let outcome = play_in(Sandbox::off(), bank(5000, 20), [killed, opponent]);

    let unbroken = play_in(Sandbox::off(), bank(5000, 20), [bot(""), bot("")]);
    assert_eq!((faults(&outcome), &outcome.result), (vec![None, None], &unbroken.result));
    assert_eq!(std::fs::read(starts).unwrap(), b"x");
    let (warnings, turns): (Vec<_>, Vec<_>) =
        log_of(&outcome, 0).into_iter().partition(|line| line.starts_with("warning"));
    assert_eq!(turns, (0..TURNS).map(|turn| turn.to_string()).collect::<Vec<_>>());
    assert_eq!(warnings, ["warning: was killed, and was started again on the same turn"]);
}

#[test]
fn killing_itself_lets_a_bot_change_no_earlier_action() {
    let folder = LeagueFolder::new();
    let (mark, seen) = (folder.path("killed"), folder.path("seen"));
    let cheat = format!(
        "if os.path.exists({mark:?}): memory = -500; open({seen:?}, 'a').write(f'{{turn}} ')
if turn == {last} and once({mark:?}): os._exit(137)",
        last = TURNS - 1
    );
    let outcome = play_in(Sandbox::off(), bank(5000, 20), [bot(&cheat), idle()]);
    let playing_on = bot(&format!("if turn == {}: memory = -500", TURNS - 1));
    assert_eq!(
        outcome.result,
        play_in(Sandbox::off(), bank(5000, 20), [playing_on, idle()]).result
    );
    assert_eq!(std::fs::read_to_string(seen).unwrap(), format!("0 {} ", TURNS - 1));
}

#[test]
fn killing_itself_does_not_refill_a_bots_bank() {
    let folder = LeagueFolder::new();
    let mark = folder.path("killed");
    let cheat = format!("if turn == 9: compute(0.4); once({mark:?}) and os._exit(137)");
    let outcome = play_in(Sandbox::off(), bank(550, 0), [bot(&cheat), idle()]);
    assert_eq!(faults(&outcome), [Some(Fault::Time), None]);
}

/// It thinks for 60 ms a turn, in children that live for 2 ms each.
#[cfg(target_os = "linux")]
pub(crate) const THINKS_IN_CHILDREN: &str = "for _ in range(30):
    if not os.fork(): compute(0.002); os._exit(0)
    try: os.wait()
    except ChildProcessError: pass";

#[cfg(target_os = "linux")]
#[test]
fn a_bot_pays_for_children_even_if_the_kernel_is_told_to_forget_them() {
    let cheat = format!("signal.signal(signal.SIGCHLD, signal.SIG_IGN)\n{THINKS_IN_CHILDREN}");
    let outcome = play(bank(300, 20), [bot(&cheat), idle()]);
    assert_eq!(faults(&outcome), [Some(Fault::Time), None]);

    let honest = THINKS_IN_CHILDREN.replace("range(30)", "range(3)");
    assert_eq!(faults(&play(bank(300, 20), [bot(&honest), idle()])), [None, None]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_slow_opponent_cannot_empty_the_bank_of_a_bot_that_thinks_in_the_background() {
    let thinker = bot("if turn == 5: compute(1)
if turn == 10 and not os.fork(): compute(20); os._exit(0)
if turn == 11: os.kill(int(open(f'/proc/self/task/{os.getpid()}/children').read()), 9)");
    let staller = bot("if turn == 10: time.sleep(1.2)");
    let outcome = play(bank(1500, 0), [thinker, staller]);
    assert_eq!(faults(&outcome), [None, None]);
}

#[cfg(target_os = "linux")]
#[test]
fn pages_that_processes_share_count_once() {
    let limits = Limits { memory_mb: 128, ..Limits::default() };
    let pool = bot("if turn == 0:
    import multiprocessing
    table = b'x' * (60 << 20)
    pool = multiprocessing.Pool(3)
    pool.map(time.sleep, [0.3] * 3)");
    assert_eq!(faults(&play(limits, [pool, idle()])), [None, None]);
}

#[test]
fn node_knows_its_memory_limit_even_when_a_script_starts_it() {
    let Some(sandbox) = SANDBOX.clone() else { return skip("this system has no sandbox") };
    if let Err(missing) = sandbox.check(Some(&["node"]), Limits::default().into()) {
        return skip(missing);
    }
    let program = "console.log(require('v8').getHeapStatistics().heap_size_limit >> 20);
        require('readline').createInterface({input: process.stdin}).on('line', () => console.log('{}'));";
    let alone = vec![("main.js", program)];
    let with_script = vec![("main.js", program), ("run.sh", "exec node main.js")];
    let sides = [alone, with_script].map(|files| {
        let files = files.into_iter().map(|(name, text)| (name.to_owned(), text.into()));
        Side { name: "node".to_owned(), entry: Arc::new(Entry::from_files(files).unwrap()) }
    });
    let outcome = play_in(sandbox, Limits::default(), sides);
    for side in 0..2 {
        let heap_mb: u64 = log_of(&outcome, side)[0].parse().unwrap();
        assert!((256..512).contains(&heap_mb), "side {side}: {heap_mb} MB");
    }
}
