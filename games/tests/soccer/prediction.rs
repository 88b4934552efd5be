//! A predictor that is written from the rules page alone, and takes its numbers from that page.

use serde_json::json;

use crate::trial::{Trial, length, shoot};

const PAGE: &str = include_str!("../../../docs/soccer.md");
const TURNS: usize = 20;

/// The first number in the row of the page's table that begins with `name`.
fn number(name: &str) -> f64 {
    let row = PAGE.lines().find_map(|line| line.strip_prefix(&format!("| {name} |")));
    let digits =
        row.unwrap().split(|c: char| !c.is_ascii_digit() && c != '.').find(|word| !word.is_empty());
    digits.unwrap().parse().unwrap()
}

/// As x, y and z.
#[derive(Debug)]
struct Ball {
    place: [f64; 3],
    velocity: [f64; 3],
}

impl Ball {
    fn of(trial: &Trial) -> Self {
        let ball = trial.ball();
        let (place, velocity) = ([ball.x, ball.y, ball.z], [ball.vx, ball.vy, ball.vz]);
        Self { place: place.map(|mm| mm as f64), velocity: velocity.map(|speed| speed as f64) }
    }

    fn is_rolling(&self) -> bool {
        self.place[2] <= 65.0 && self.velocity[2] == 0.0
    }

    fn brake(&mut self, loss: f64) {
        let speed = self.velocity[0].hypot(self.velocity[1]);
        let kept = if speed > loss { 1.0 - loss / speed } else { 0.0 };
        self.velocity[0] *= kept;
        self.velocity[1] *= kept;
    }

    fn slow(&mut self) {
        let is_rolling = self.is_rolling();
        let drag = number(if is_rolling { "Drag on the ground" } else { "Drag in the air" });
        self.velocity = self.velocity.map(|speed| speed - (speed * drag / 100.0).round());
        if is_rolling {
            self.brake(number("Rolling loss"));
        }
    }

    fn travel(&mut self, seconds: f64) {
        let gravity = if self.is_rolling() { 0.0 } else { number("Gravity") };
        let impact = (self.velocity[2].powi(2) + 2.0 * gravity * (self.place[2] - 65.0)).sqrt();
        let to_landing =
            if gravity == 0.0 { seconds } else { (impact + self.velocity[2]) / gravity };
        let time = seconds.min(to_landing);
        for axis in 0..3 {
            self.place[axis] += self.velocity[axis] * time;
        }
        self.place[2] -= gravity * time * time / 2.0;
        self.velocity[2] -= gravity * time;
        if time < seconds {
            (self.place[2], self.velocity[2]) = (65.0, 0.0);
            if impact >= number("Slowest bounce") {
                self.velocity[2] = impact * number("Bounce") / 100.0;
                self.brake(impact * number("Scrub") / 100.0);
            }
            self.travel(seconds - time);
        }
    }

    fn finish_turn(&mut self) {
        self.travel(0.1);
        (self.place, self.velocity) = (self.place.map(f64::round), self.velocity.map(f64::round));
    }
}

fn check(trial: &mut Trial, mut ball: Ball, what: &str) {
    for turn in 0..TURNS {
        let real = trial.ball();
        let aside = length(real.x - ball.place[0] as i64, real.y - ball.place[1] as i64);
        let error_mm = aside.hypot(real.z as f64 - ball.place[2]);
        assert!(error_mm <= 20.0, "{what}, turn {turn}: {real:?} and {ball:?}");
        trial.wait(1);
        ball.slow();
        ball.finish_turn();
    }
}

#[test]
fn the_page_predicts_a_kick() {
    for power in (100..=1000).step_by(150) {
        for loft in (0..=1000).step_by(25) {
            let robots = json!([{"seat": 0, "x": 700, "y": 1500}]);
            let mut trial = Trial::new(json!({"ball": {"x": 1000, "y": 1500}, "robots": robots}));
            let mut ball = Ball::of(&trial);
            let speed = 5.0 * power as f64;
            ball.velocity = [speed * 0.4_f64.cos(), speed * 0.4_f64.sin(), 5.0 * loft as f64];
            ball.finish_turn();
            trial.step(&[shoot(400, power, loft)]).wait(1);
            check(&mut trial, ball, &format!("power {power}, loft {loft}"));
        }
    }
}

#[test]
fn the_page_predicts_a_ball_that_is_already_in_the_air() {
    for z in (100..2000).step_by(170) {
        for vz in (-4000..=4000).step_by(730) {
            let ball = json!({"x": 8000, "y": 4500, "z": z, "vx": -3500, "vy": -900, "vz": vz});
            let mut trial = Trial::new(json!({"ball": ball}));
            let ball = Ball::of(&trial);
            check(&mut trial, ball, &format!("z {z}, vz {vz}"));
        }
    }
}
