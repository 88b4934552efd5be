//! Posts and bars. They stand on the end line, just outside the mouth.

use botliga_engine::geometry::Vec3;

use super::ball::{Ball, Contact, Liveliness, UM_PER_MM};
use super::{Event, Pitch};

const TUBE_RADIUS_MM: i64 = 50;
const TUBE: Liveliness = Liveliness { rebound_permille: 700, glance_permille: 950 };

/// Rebounds a ball in flight from the nearer goal's frame, and says what it hit.
#[inline]
pub(super) fn rebound(ball: &mut Ball, pitch: &Pitch) -> Option<Event> {
    let reach_um = (TUBE_RADIUS_MM + pitch.ball_r) * UM_PER_MM;
    let line_x = pitch.centre().x * UM_PER_MM;
    if ball.position.x.abs() <= line_x - reach_um {
        return None;
    }
    rebound_at_line(ball, pitch, line_x, reach_um)
}

#[cold]
fn rebound_at_line(ball: &mut Ball, pitch: &Pitch, line_x: i64, reach_um: i64) -> Option<Event> {
    let Vec3 { x, y, z } = ball.position;
    let post_y = (pitch.half_mouth_mm() + TUBE_RADIUS_MM) * UM_PER_MM;
    let bar_z = (pitch.goal_height + TUBE_RADIUS_MM) * UM_PER_MM;
    let nearer_post_y = if y < 0 { -post_y } else { post_y };
    let on_post = Vec3::new(line_x * x.signum(), nearer_post_y, z.min(bar_z));
    let on_bar = Vec3::new(line_x * x.signum(), y.clamp(-post_y, post_y), bar_z);

    let mut hit = None;
    for (event, nearest_point) in [(Event::Post, on_post), (Event::Bar, on_bar)] {
        let contact = Contact::round(ball.position - nearest_point, reach_um);
        if let Some(rebounded) = contact.and_then(|c| c.rebound(*ball, Vec3::ZERO, TUBE)) {
            *ball = rebounded;
            hit = Some(event);
        }
    }
    hit
}
