//! Rumble in the terminal: the box from above, and a card for each robot beside it.

use botliga_games::rumble::{
    Arena, Caps, Cause, Chassis, Event, Exit, Frame, Health, Part, Phase, RobotView, Spec,
    WeaponKind,
};
use botliga_games::text::plain_name;
use botliga_protocol::wire::Roster;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use super::surface::{Place, Point, Projection, Surface, facing};
use super::{OWN_SHIRT, Painter, minutes_and_seconds, team_colour};

const FLOOR: Color = Color::Indexed(234);
const STEEL: Color = Color::Indexed(245);
const MARKING: Color = Color::Indexed(238);
const DANGER: Color = Color::Indexed(202);
/// Room for a robot that has gone over a rail.
const MARGIN_MM: f64 = 1200.0;
const CARD_COLUMNS: u16 = 34;
/// The lines of a robot's card. Four cards fit on a screen of 24 lines.
const CARD_LINES: usize = 4;
/// The least damage that gets a line of text.
const NOTABLE_DAMAGE: i64 = 100;

impl Painter for Frame {
    fn score(&self) -> Vec<i64> {
        self.score.to_vec()
    }

    fn clock(&self) -> String {
        match self.phase {
            Phase::Declare => "building".to_owned(),
            Phase::Fight => {
                let turns_left = self.max_turns.saturating_sub(self.turn);
                format!("{} left", minutes_and_seconds(turns_left, self.caps.tick_ms))
            }
        }
    }

    fn turn(&self) -> u32 {
        self.turn
    }

    fn pieces(&self) -> Vec<(Option<usize>, Place)> {
        let robots = self.robots.iter().map(|robot| (Some(robot.seat), (robot.x, robot.y)));
        robots.collect()
    }

    fn draw(&self, own_seat: Option<usize>, area: Rect, buffer: &mut Buffer) -> Projection {
        let card_columns = if area.width >= 2 * CARD_COLUMNS { CARD_COLUMNS } else { 0 };
        let box_columns = area.height.saturating_mul(7) / 3;
        let columns = [Constraint::Max(box_columns), Constraint::Length(card_columns)];
        let [floor, side] = Layout::horizontal(columns).flex(Flex::Center).spacing(1).areas(area);

        let mut surface = marked_box(&self.arena, &self.caps, floor);
        let mut cards = Vec::new();
        let has_room_for_gaps =
            self.robots.len() * (CARD_LINES + 1) <= usize::from(area.height) + 1;
        for robot in &self.robots {
            let place = (robot.x as f64, robot.y as f64);
            let Some(spec) = robot.spec.filter(Spec::is_legal) else {
                surface.label(place, "?", Style::new().fg(team_colour(robot.team)));
                continue;
            };
            outline(robot, &spec, &mut surface);
            let is_own = own_seat == Some(robot.seat);
            let style = if is_own { OWN_SHIRT } else { Style::new().fg(colour(robot)).bold() };
            surface.label(place, figure(robot), style);
            cards.extend(card(robot, &spec, &self.caps, style));
            cards.extend(has_room_for_gaps.then(Line::default));
        }
        Paragraph::new(cards).render(side, buffer);
        surface.render(FLOOR, buffer)
    }
}

fn marked_box(arena: &Arena, caps: &Caps, area: Rect) -> Surface {
    let (width, height) = (arena.width as f64, arena.height as f64);
    let mut surface = Surface::new(area, (-MARGIN_MM, 0.0), (width + MARGIN_MM, height));
    surface.circle((width / 2.0, height / 2.0), caps.centre_radius as f64, MARKING);
    surface.rectangle((0.0, 0.0), (width, height), STEEL);
    for x in [0.0, width] {
        surface.path(&[(x, arena.rail_lo as f64), (x, arena.rail_hi as f64)], DANGER);
    }
    surface
}

fn colour(robot: &RobotView) -> Color {
    if robot.out { STEEL } else { team_colour(robot.team) }
}

fn outline(robot: &RobotView, spec: &Spec, surface: &mut Surface) {
    let (sine, cosine) = (robot.heading as f64 / 1000.0).sin_cos();
    let point = |(ahead, left): Point| {
        (
            robot.x as f64 + ahead * cosine - left * sine,
            robot.y as f64 + ahead * sine + left * cosine,
        )
    };
    let (length_mm, width_mm) = spec.footprint_mm();
    let (nose, side) = (length_mm as f64 / 2.0, width_mm as f64 / 2.0);
    if spec.chassis == Chassis::Round {
        surface.circle(point((0.0, 0.0)), nose, colour(robot));
    } else {
        let corners = [(nose, side), (-nose, side), (-nose, -side), (nose, -side), (nose, side)];
        surface.path(&corners.map(point), colour(robot));
    }
    if robot.weapon_hp > 0 && !robot.out {
        let (reach_mm, sweep_mm) = spec.weapon_zone_mm();
        let (tip, edge) = (nose + reach_mm as f64, sweep_mm as f64 / 2.0);
        let is_live = robot.weapon_energy > 0 || robot.windup_ticks > 0 || robot.holding.is_some();
        surface.path(&[(tip, edge), (tip, -edge)].map(point), if is_live { DANGER } else { STEEL });
    }
}

fn figure(robot: &RobotView) -> String {
    match robot {
        RobotView { out: true, .. } => format!("{}x", robot.seat),
        RobotView { z: 1.., .. } => format!("{}^", robot.seat),
        RobotView { inverted: true, .. } => format!("{}~", robot.seat),
        _ => facing(robot.seat, robot.heading as f64 / 1000.0),
    }
}

fn card(
    robot: &RobotView,
    spec: &Spec,
    caps: &Caps,
    title_style: Style,
) -> [Line<'static>; CARD_LINES] {
    let full = Health::full(spec);
    let weapon = spec.weapon.kind.name().trim_end_matches("_spinner");
    let (seat, chassis, tier) = (robot.seat, spec.chassis.name(), spec.weapon.tier);
    let title = format!("{seat} {chassis}, {weapon} {tier}, {} kg", spec.mass);

    let mut armor = vec!["armor ".dim()];
    let facets = robot.armor.to_array().into_iter().zip(full.armor.to_array());
    for (initial, (hp, full_hp)) in ["F", " L", " R", " B", " T"].into_iter().zip(facets) {
        armor.extend([initial.dim(), gauge(hp, full_hp, 3)]);
    }
    let parts = vec![
        "weapon ".dim(),
        gauge(robot.weapon_hp, full.weapon, 5),
        "  drives ".dim(),
        gauge(robot.left_drive_hp, full.left_drive, 4),
        " ".into(),
        gauge(robot.right_drive_hp, full.right_drive, 4),
    ];
    let mut state = match spec.weapon.kind {
        WeaponKind::Flipper => vec!["gas ".dim(), format!("{}  ", robot.gas).into()],
        kind if kind.is_spinner() => {
            vec!["spin ".dim(), gauge(robot.weapon_energy, spec.full_energy(), 7), "  ".into()]
        }
        _ => Vec::new(),
    };
    state.push(plight(robot, caps).fg(DANGER));
    [Span::styled(title, title_style).into(), armor.into(), parts.into(), state.into()]
}

/// A bar that is empty only when nothing is left.
fn gauge(left: i64, full: i64, cells: usize) -> Span<'static> {
    let share = (left as f64 / full.max(1) as f64).clamp(0.0, 1.0);
    let filled = (share * cells as f64).ceil() as usize;
    format!("{}{}", "■".repeat(filled), "·".repeat(cells - filled)).into()
}

/// The most urgent of the referee's clocks, or a warning of a stall.
fn plight(robot: &RobotView, caps: &Caps) -> String {
    let seconds = |ticks: i64| ticks as f64 * caps.tick_ms as f64 / 1000.0;
    let left = |limit: i64, ticks: i64| seconds(limit) - seconds(ticks);
    match *robot {
        RobotView { exit: Some(how), .. } => exit_words(how).to_owned(),
        RobotView { lever_ticks: ticks @ 1.., .. } => {
            format!("over in {:.1} s", left(caps.lever_ticks, ticks))
        }
        RobotView { righting_ticks: ticks @ 1.., .. } => {
            format!("upright in {:.1} s", seconds(ticks))
        }
        RobotView { immobile_ticks: ticks @ 1.., .. } => {
            format!("out in {:.1} s", left(caps.count_out_ticks, ticks))
        }
        RobotView { break_ticks: ticks @ 1.., .. } => format!("stalled {:.1} s", seconds(ticks)),
        RobotView { strain, .. } if 2 * strain >= caps.stall_strain => "ease off".to_owned(),
        RobotView { pinned_ticks: ticks @ 1.., .. } => format!("pinned {:.1} s", seconds(ticks)),
        _ => String::new(),
    }
}

fn exit_words(how: Exit) -> &'static str {
    match how {
        Exit::CountedOut => "counted out",
        Exit::Levered => "levered out",
        _ => "thrown out",
    }
}

/// The seat that went out.
pub(super) fn loser(event: &Event) -> Option<usize> {
    if let Event::Out { seat, .. } = *event { Some(seat) } else { None }
}

pub(super) fn call(event: &Event, roster: &Roster) -> Option<String> {
    let name = |seat: usize| {
        let name = roster.seats.get(seat).map_or("", |seat| &seat.name);
        format!("{} ({seat})", plain_name(name, "robot"))
    };
    Some(match *event {
        Event::StockBuild { seat } => {
            format!("{} has no legal build, and gets the stock box", name(seat))
        }
        Event::Hit {
            seat,
            by: Some(by),
            cause: Cause::Weapon,
            facet,
            damage: damage @ NOTABLE_DAMAGE..,
            ..
        } => {
            format!("{} hits the {} of {} for {damage}", name(by), facet.name(), name(seat))
        }
        Event::Land { seat, inverted: true } => format!("{} lands on its back!", name(seat)),
        Event::Latch { seat, target } => format!("{} has hold of {}", name(seat), name(target)),
        Event::Break { seat } => format!("The referee frees {}", name(seat)),
        Event::Righted { seat } => format!("{} is upright again", name(seat)),
        Event::Destroyed { seat, part: Part::Weapon } => {
            format!("{} loses its weapon!", name(seat))
        }
        Event::Destroyed { seat, .. } => format!("{} loses a drive!", name(seat)),
        Event::Out { seat, how } => format!("{} is {}!", name(seat), exit_words(how)),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use botliga_games::rumble::DESIGNS;
    use botliga_games::settings::Settings;
    use botliga_games::{GameKind, Match, Setup};
    use serde_json::json;

    use super::*;

    fn four_designs() -> Frame {
        let mut robots = DESIGNS.map(|(_, build)| json!({"spec": build}));
        robots[1]["inverted"] = json!(true);
        robots[1]["immobile_ticks"] = json!(38);
        let mut setup = Setup::new(GameKind::Rumble, Some("ffa"), &Settings::default()).unwrap();
        setup.scenario = Some(json!({"robots": robots[..4]}));
        match Match::new(setup).unwrap().state().frame() {
            botliga_games::Frame::Rumble(frame) => frame,
            other => panic!("{other:?}"),
        }
    }

    fn text_of(frame: &Frame, width: u16, height: u16) -> String {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        frame.draw(None, buffer.area, &mut buffer);
        buffer.content().iter().map(|cell| cell.symbol()).collect()
    }

    #[test]
    fn four_robots_and_their_cards_fit_an_80_by_24_screen() {
        let frame = four_designs();
        let text = text_of(&frame, 80, 17);
        for expected in
            ["0 round, horizontal", "1~", "out in 6.2 s", "gas 9", "3 low_wedge, hammer"]
        {
            assert!(text.contains(expected), "no {expected} in {text}");
        }
        assert_eq!(frame.clock(), "3:00 left");
    }

    #[test]
    fn a_frame_with_impossible_numbers_is_still_drawn() {
        let mut frame = four_designs();
        frame.robots[0].spec.as_mut().unwrap().weapon.tier = 99;
        (frame.robots[1].x, frame.robots[1].weapon_hp) = (i64::MIN, i64::MAX);
        assert!(text_of(&frame, 80, 20).contains('?'));
        assert_eq!(text_of(&frame, 1, 1).chars().count(), 1);
    }
}
