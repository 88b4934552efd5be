//! Puts into words the mistakes that Soccer and Classic have in common.

use botliga_games::point::Point;

use super::football::goal_attacked_by;
use crate::report::analysis::{Analysis, Comparison, Layout, Mistake, Player, Seen, events_in};

/// Two kicks whose directions are closer than this went the same way.
const SAME_WAY_DEGREES: f64 = 8.0;
/// A kick whose speed is within this factor of another's is as hard.
const SAME_SPEED_FACTOR: f64 = 1.3;
/// A ball that leaves the boot upward this fast is chipped.
const CHIP_M_PER_S: f64 = 1.0;

/// What these sentences need to know of a game of football.
pub(super) trait Football: Analysis {
    const UNITS_PER_METRE: f64;

    /// The seat that kicked, if the event is a kick.
    fn kicker(event: &Self::Event) -> Option<usize>;

    /// The seat that blocked, saved or caught the ball, if the event is one of those.
    fn stopper(event: &Self::Event) -> Option<usize>;

    /// The ball's velocity along the ground, and upward.
    fn ball_velocity(frame: &Self::Frame) -> (Point, f64);

    /// A player at the start of a sentence, such as `Robot 2 (seat 5)`.
    fn player_name(frame: &Self::Frame, seat: usize) -> String;
}

/// The first kick of a team in some turns.
struct Kick {
    seat: usize,
    velocity: Point,
    is_chip: bool,
}

/// Compares the team's kick with the coach's. If neither kicked, it compares where they stood.
pub(super) fn explain<F: Football>(comparison: &Comparison<F>) -> Mistake {
    let Comparison { team, coach, real, coached, .. } = comparison;
    let (kind, seat, rest) = match (first_kick(real, *team), first_kick(coached, *team)) {
        (Some(own), Some(better)) => {
            let how = kick_difference(&own, &better);
            ("poor_kick", own.seat, format!("made a poor kick. `{coach}` would have kicked {how}."))
        }
        (Some(own), None) => {
            let rest =
                format!("kicked too soon. `{coach}` would have moved to a better place first.");
            ("kicked_too_soon", own.seat, rest)
        }
        (None, Some(better)) => {
            let rest =
                format!("did not kick the ball. `{coach}` would have reached it and kicked.");
            ("late_to_the_ball", better.seat, rest)
        }
        (None, None) => return explain_position(comparison),
    };
    mistake::<F>(kind, comparison.first_frame(), seat, &rest)
}

/// A mistake whose description begins with the player's name.
pub(super) fn mistake<F: Football>(
    kind: &'static str,
    frame: &F::Frame,
    seat: usize,
    rest: &str,
) -> Mistake {
    Mistake {
        kind,
        seat: Some(seat),
        description: format!("{} {rest}", F::player_name(frame, seat)),
    }
}

pub(super) fn is_of_team<F: Football>(frame: &F::Frame, seat: usize, team: usize) -> bool {
    F::layout(frame).player(seat).is_some_and(|player| player.team == team)
}

fn first_kick<F: Football>(turns: &[Seen<F>], team: usize) -> Option<Kick> {
    events_in(turns).find_map(|(event, frame)| {
        let seat = F::kicker(event).filter(|seat| is_of_team::<F>(frame, *seat, team))?;
        let (velocity, upward) = F::ball_velocity(frame);
        Some(Kick { seat, velocity, is_chip: upward > CHIP_M_PER_S * F::UNITS_PER_METRE })
    })
}

fn kick_difference(own: &Kick, better: &Kick) -> String {
    let mut differences = Vec::new();
    let (own_speed, better_speed) = (own.velocity.length(), better.velocity.length());
    // A ball that went straight into the goal or out of play is at rest again, and shows nothing.
    if own_speed > 0.0 && better_speed > 0.0 {
        let turn = own.velocity.cross(better.velocity).atan2(own.velocity.dot(better.velocity));
        let (degrees, side) = (turn.to_degrees().abs(), if turn > 0.0 { "left" } else { "right" });
        if degrees > SAME_WAY_DEGREES {
            differences.push(format!("{degrees:.0}° more to the {side}"));
        }
        if better_speed > own_speed * SAME_SPEED_FACTOR {
            differences.push("harder".to_owned());
        } else if own_speed > better_speed * SAME_SPEED_FACTOR {
            differences.push("more softly".to_owned());
        }
        if own.is_chip != better.is_chip {
            differences.push(
                if better.is_chip { "through the air" } else { "along the ground" }.to_owned(),
            );
        }
    }
    if differences.is_empty() {
        "at another moment, or from another place".to_owned()
    } else {
        differences.join(", and ")
    }
}

/// Blames the player who would have met the ball next under the coach, or else the one nearest to it.
fn explain_position<F: Football>(comparison: &Comparison<F>) -> Mistake {
    let Comparison { team, coach, coached, follow_up, .. } = comparison;
    let (real_frame, coached_frame) = comparison.last_frames();
    let (real_layout, coached_layout) = (F::layout(real_frame), F::layout(coached_frame));
    let ball = coached_layout.ball.unwrap_or_default();
    let next_to_meet = events_in(coached).chain(events_in(follow_up)).find_map(|(event, _)| {
        let seat = F::kicker(event).or(F::stopper(event))?;
        coached_layout.player(seat).filter(|player| player.team == *team)
    });
    let own = coached_layout.players.iter().filter(|player| player.team == *team);
    let to_ball = |player: &Player| player.place.distance_to(ball);
    let better =
        next_to_meet.or(own.min_by(|left, right| to_ball(left).total_cmp(&to_ball(right))));
    let Some((better, real)) =
        better.and_then(|better| Some((better, real_layout.player(better.seat)?)))
    else {
        let description =
            format!("The team was out of position. `{coach}` would have stood elsewhere.");
        return Mistake { kind: "out_of_position", seat: None, description };
    };
    let (kind, what, place) = position_difference(real, better, &coached_layout);
    let metres = real.place.distance_to(better.place) / F::UNITS_PER_METRE;
    let rest = match metres < 0.1 {
        true => format!(
            "{what}. `{coach}` would have stood about there too, but turned or moved otherwise."
        ),
        false => format!("{what}. `{coach}` would have been {metres:.1} m from there, {place}."),
    };
    mistake::<F>(kind, real_frame, real.seat, &rest)
}

/// The kind of mistake, what the player did, and where the better place is.
fn position_difference(
    real: &Player,
    better: &Player,
    layout: &Layout,
) -> (&'static str, &'static str, &'static str) {
    let ball = layout.ball.unwrap_or_default();
    let own_goal = goal_attacked_by(usize::from(real.team == 0), layout);
    let way_to_goal = (own_goal - ball).with_length(1.0);
    let gain = |distance: &dyn Fn(Point) -> f64| distance(real.place) - distance(better.place);
    let nearer_to_ball = gain(&|place| place.distance_to(ball));
    let nearer_to_goal = gain(&|place| place.distance_to(own_goal));
    let more_in_the_way = gain(&|place| way_to_goal.cross(place - ball).abs());
    // A smaller gain than this is not what the coach's move was mainly about.
    let clear_gain = real.place.distance_to(better.place) / 2.0;
    let is_defending = layout.as_seen_by(real.team, ball).x < 0.6;
    if is_defending && more_in_the_way > nearer_to_ball.max(clear_gain) {
        (
            "left_the_goal_open",
            "left the way to the goal open",
            "more between the ball and the goal",
        )
    } else if nearer_to_ball > clear_gain {
        ("late_to_the_ball", "was late to the ball", "nearer to the ball")
    } else if nearer_to_goal > clear_gain {
        ("too_far_forward", "was too far forward", "nearer to its own goal")
    } else {
        ("out_of_position", "was out of position", "ready for the ball")
    }
}
