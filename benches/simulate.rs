//! How much a starter simulates in a turn: `cargo bench --bench simulate`.
//!
//! One seat of a 4 v 4 match asks for rollouts of 20 turns, each with a kick of its own. The bot
//! times its own call, with making the request and reading the reply.

use botliga_test_support::Folder;

const ROLLOUT_TURNS: u32 = 20;
const TURN_MS: f64 = 20.0;

const C_BOT: &str = r#"#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <time.h>
#include "botliga.h"
static double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}
void bl_act(const bl_json *seen, bl_json *action) {
    if (bl_whole(seen, "you") != 3) return;
    double started = now_ms();
    bl_json *rollouts = bl_new_array();
    for (int index = 0; index < ROLLOUTS; index++) {
        bl_json *rollout = bl_object(rollouts, NULL);
        bl_set_number(rollout, "turns", 20);
        bl_json *plan = bl_array(bl_object(rollout, "plans"), "3");
        bl_json *kick = bl_object(bl_object(plan, NULL), "shoot");
        bl_set_number(kick, "yaw", 10 * index);
        bl_set_number(kick, "power", 1000);
    }
    simulate(rollouts);
    printf("took %f\n", now_ms() - started);
}"#;

const PYTHON_BOT: &str = r#"import time
from botliga_main import simulate
def bl_act(seen):
    if seen["you"] == 3:
        started = time.perf_counter()
        kicks = [{"shoot": {"yaw": 10 * index, "power": 1000}} for index in range(ROLLOUTS)]
        simulate([{"turns": 20, "plans": {3: [kick]}} for kick in kicks])
        print("took", 1000 * (time.perf_counter() - started))
    return {}"#;

fn main() {
    for (language, file, code, rollouts) in
        [("c", "bot.c", C_BOT, 250), ("python", "bot.py", PYTHON_BOT, 125)]
    {
        let folder = Folder::new();
        folder.run(&format!("new soccer {language} ada")).assert_exit(0, &[]);
        folder.write(&format!("ada/{file}"), code.replace("ROLLOUTS", &rollouts.to_string()));
        let finished = folder.run("match soccer ada greedy --seed 1 --turns 200 --no-timeout");
        let times =
            finished.stderr.lines().filter_map(|line| line.split_once("took ")?.1.parse().ok());
        let mut times_ms: Vec<f64> = times.collect();
        assert_eq!(times_ms.len(), 200, "{finished:?}");
        times_ms.sort_by(f64::total_cmp);
        let (ticks, median_ms) = (rollouts * ROLLOUT_TURNS, times_ms[times_ms.len() / 2]);
        let in_a_turn = f64::from(ticks) * TURN_MS / median_ms;
        println!(
            "{language}: {ticks} ticks take {median_ms:.1} ms, which is {in_a_turn:.0} in {TURN_MS} ms"
        );
    }
}
