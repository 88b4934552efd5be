//! What text clients are sent.

use botliga_games::classic::{self, PlayerFrame};
use botliga_games::{Events, Frame};

use super::codes::{mode_number, period_number, side_letter};
use super::{Release, TextDialect};

/// 2.2 players are told who the goalkeepers are once in this many steps.
const KEEPERS_EVERY_STEPS: u32 = 500;

/// What the referee's packet says beyond the frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scoresheet {
    pub names: Vec<String>,
    /// Goals in earlier games.
    pub earlier_goals: [i64; 2],
    /// Counted from 1.
    pub game: u32,
    pub games: u64,
}

/// What a connect is granted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grant {
    Player {
        team: usize,
        number: usize,
        role: char,
    },
    Viewer {
        number: usize,
    },
    /// A 2.2 viewer now steers this player.
    Steering {
        team: usize,
        number: usize,
    },
    /// That player is steered by this other viewer.
    AlreadySteered {
        viewer: usize,
    },
}

/// One moment of a match, ready to be written in any dialect.
pub struct Board<'a> {
    frame: &'a classic::Frame,
    /// The time in packets. It never goes back, because 1.3 teams would then stop for good.
    tick: u64,
    /// The seats that viewers steer.
    pub steered: &'a [usize],
}

impl<'a> Board<'a> {
    /// `None` for a frame of another game.
    pub fn new(frame: &'a Frame, tick: u64) -> Option<Self> {
        match frame {
            Frame::Classic(frame) => Some(Self { frame, tick, steered: &[] }),
            _ => None,
        }
    }

    /// Writes the answer to a connect that is granted.
    pub fn init(&self, grant: Grant, dialect: TextDialect, out: &mut Vec<u8>) {
        let mut role_bytes = [0; 4];
        let (what, number, role) = match grant {
            Grant::Player { team, number, role } => {
                (side_letter(team), number, &*role.encode_utf8(&mut role_bytes))
            }
            Grant::Viewer { number } => ("v", number, "n"),
            Grant::Steering { team, number } => ("u", number, side_letter(team)),
            Grant::AlreadySteered { viewer } => ("d", viewer, "n"),
        };
        write_init((what, number, role), (self.frame.tick_ms, self.frame.grab_ticks), dialect, out);
    }

    /// Whether this seat is on the field.
    pub fn shows(&self, seat: usize) -> bool {
        self.player(seat as i64).is_some()
    }

    /// Writes nothing for a seat that is not on the field.
    pub fn see(&self, seat: usize, dialect: TextDialect, out: &mut Vec<u8>) {
        let Some(me) = self.player(seat as i64) else {
            return;
        };
        let others = self.frame.players.iter().filter(|other| other.seat != seat);
        let has_offside_mate = others.clone().any(|other| other.team == me.team && other.offside);
        let mut packet = self.open("s", dialect, out);
        self.write_player(me, &mut packet);
        packet.number(if me.offside { 1 } else { 2 * u8::from(has_offside_mate) });
        self.write_ball(&mut packet);
        if dialect.release > Release::V1_3 {
            packet.word(if self.frame.ball.held { "g" } else { "n" });
        }
        self.write_list(others, packet);
    }

    /// Writes what a viewer sees.
    pub fn view(&self, dialect: TextDialect, out: &mut Vec<u8>) {
        let mut packet = self.open("v", dialect, out);
        self.write_ball(&mut packet);
        self.write_list(self.frame.players.iter(), packet);
    }

    /// Writes nothing if nobody spoke.
    pub fn hear(&self, events: &Events, dialect: TextDialect, out: &mut Vec<u8>) {
        let Events::Classic(events) = events else {
            return;
        };
        let said = events.iter().find_map(|event| match event {
            classic::Event::Say { seat, text } => Some((self.player(*seat as i64)?, text)),
            _ => None,
        });
        if let Some((speaker, text)) = said {
            let mut packet = self.open("h", dialect, out);
            packet.word(side_letter(speaker.team)).number(speaker.number);
            packet.text(&text.replace(')', "]")).close();
        }
    }

    /// Writes the referee's packet.
    pub fn referee(&self, sheet: &Scoresheet, dialect: TextDialect, out: &mut Vec<u8>) {
        let mut packet = self.open("r", dialect, out);
        self.write_call(sheet, &mut packet);
        packet.close();
    }

    /// All that a referee's packet says but the time. One is sent whenever this changes.
    pub fn call(&self, sheet: &Scoresheet) -> Vec<u8> {
        let mut call = Vec::new();
        self.write_call(sheet, &mut Packet::open("r", TextDialect::new(Release::V2_2), &mut call));
        call
    }

    /// Writes nothing on most steps, and for all but 2.2.
    pub fn keepers(&self, dialect: TextDialect, out: &mut Vec<u8>) {
        if dialect.release == Release::V2_2 && self.frame.turn.is_multiple_of(KEEPERS_EVERY_STEPS) {
            let keeper_of = |team| self.frame.players.iter().find(|p| p.team == team && p.keeper);
            write_info(
                10,
                [0, 1].map(|team| keeper_of(team).map_or(-1, |p| p.number as i64)),
                dialect,
                out,
            );
        }
    }

    fn open<'o>(&self, letter: &str, dialect: TextDialect, out: &'o mut Vec<u8>) -> Packet<'o> {
        let mut packet = Packet::open(letter, dialect, out);
        match dialect.release {
            Release::V1_3 => packet.number(self.tick.min(i32::MAX as u64)),
            _ => packet.number(self.frame.turn),
        };
        packet
    }

    fn player(&self, seat: i64) -> Option<&'a PlayerFrame> {
        self.frame.players.iter().find(|player| player.seat as i64 == seat)
    }

    fn write_call(&self, sheet: &Scoresheet, packet: &mut Packet) {
        let (frame, release) = (self.frame, packet.dialect.release);
        packet.number(period_number(frame.period, release));
        packet.number(mode_number(frame.mode, frame.restart_team));
        if release == Release::V2_2 {
            packet.number(self.player(frame.offender).map_or(-1, |player| player.number as i64));
        }
        if release > Release::V1_3 {
            packet.word(usize::try_from(frame.restart_team).map_or("?", side_letter));
        }
        for (team, goals) in frame.score.into_iter().enumerate() {
            let name = sheet.names.get(team).filter(|name| !name.is_empty());
            let name = name.map_or(side_letter(team), String::as_str);
            let is_separator = |c: char| c.is_whitespace() || c.is_control() || "()".contains(c);
            packet.text(&name.replace(is_separator, "_")).number(goals);
            if release > Release::V1_3 {
                packet.number(sheet.earlier_goals[team].saturating_add(goals));
            }
        }
        if release > Release::V1_3 {
            packet.number(sheet.game).number(sheet.games);
        }
    }

    fn write_player(&self, player: &PlayerFrame, packet: &mut Packet) {
        packet.word(side_letter(player.team)).number(player.number);
        packet.number(player.x).number(player.y).number(player.dir);
        if packet.dialect.release == Release::V2_2 {
            packet.word(if self.steered.contains(&player.seat) { "true" } else { "false" });
        }
    }

    fn write_ball(&self, packet: &mut Packet) {
        let ball = &self.frame.ball;
        packet.number(ball.x).number(ball.y);
        match self.player(ball.controller) {
            Some(controller) => packet.word(side_letter(controller.team)).number(controller.number),
            None => packet.word("f").number(0),
        };
    }

    /// Without the space before and after each entry's `)`, readers drop the later players.
    fn write_list(&self, players: impl Iterator<Item = &'a PlayerFrame>, mut packet: Packet) {
        for player in players {
            packet.word("(").is_at_bracket = true;
            self.write_player(player, &mut packet);
            packet.word(")");
        }
        packet.word(")");
    }
}

/// The answer to a connect for which there is no room.
pub fn write_full(dialect: TextDialect, out: &mut Vec<u8>) {
    write_init(("f", 0, "n"), (0, 0), dialect, out);
}

/// Writes nothing for 1.3, whose teams exit on an info packet.
pub fn write_paused(is_paused: bool, dialect: TextDialect, out: &mut Vec<u8>) {
    if dialect.release > Release::V1_3 {
        write_info(if is_paused { 20 } else { 30 }, [0, 0], dialect, out);
    }
}

/// Only 2.2 has a way to say that the server is stopping.
pub fn write_farewell(dialect: TextDialect, out: &mut Vec<u8>) {
    if dialect.release == Release::V2_2 {
        Packet::open("b", dialect, out).word("t").close();
    }
}

fn write_init(
    (what, number, role): (&str, usize, &str),
    (tick_ms, grab_ticks): (u32, u32),
    dialect: TextDialect,
    out: &mut Vec<u8>,
) {
    let mut packet = Packet::open("i", dialect, out);
    packet.word(what).number(number);
    match dialect.release {
        Release::V1_3 => packet.close(),
        Release::V1_5 => packet.number(tick_ms).number(grab_ticks).close(),
        Release::V2_2 => packet.word(role).number(tick_ms).number(0).close(),
    }
}

fn write_info(code: u8, [first, second]: [i64; 2], dialect: TextDialect, out: &mut Vec<u8>) {
    let mut packet = Packet::open("a", dialect, out);
    packet.number(code).number(first).number(second);
    if dialect.release == Release::V2_2 {
        packet.number(0).word("");
    }
    packet.close();
}

/// Puts exactly one space between fields, and none after a `(`.
struct Packet<'o> {
    out: &'o mut Vec<u8>,
    dialect: TextDialect,
    is_at_bracket: bool,
}

impl<'o> Packet<'o> {
    fn open(letter: &str, dialect: TextDialect, out: &'o mut Vec<u8>) -> Self {
        out.push(b'(');
        let mut packet = Self { out, dialect, is_at_bracket: true };
        if dialect.release == Release::V2_2 {
            packet.number(0);
        }
        packet.word(letter);
        packet
    }

    fn word(&mut self, word: &str) -> &mut Self {
        if !std::mem::take(&mut self.is_at_bracket) {
            self.out.push(b' ');
        }
        self.out.extend_from_slice(word.as_bytes());
        self
    }

    fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.word(itoa::Buffer::new().format(number))
    }

    /// Users' text, in the client's charset.
    fn text(&mut self, text: &str) -> &mut Self {
        if !self.dialect.is_latin1 {
            return self.word(text);
        }
        self.word("").out.extend(text.chars().map(|c| u8::try_from(c).unwrap_or(b'?')));
        self
    }

    fn close(&mut self) {
        self.out.push(b')');
    }
}
