//! What text clients send.

use botliga_games::{Action, classic};

use super::codes::team_of;
use super::words::Words;
use super::{Release, decode_text};

/// One packet from a text client.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Connect(Connect),
    Command(Command),
    Control(Control),
    KeepAlive,
    Bye,
    /// The request that stops a Java server. Here it only ends the client's session.
    Terminate,
    /// A 2.2 viewer lets go of the player that it steers.
    StopSteering,
}

/// A client's first packet.
#[derive(Clone, Debug, PartialEq)]
pub struct Connect {
    pub release: Release,
    pub is_viewer: bool,
    /// `None` is any side.
    pub team: Option<usize>,
    pub wants_to_coach: bool,
    /// `g` for a goalkeeper, `k` for the taker of kick-offs, `f` or `n` otherwise.
    pub role: char,
    pub team_name: Option<String>,
    /// The shirt number of the player that a 2.2 viewer asks to steer.
    pub steers: Option<usize>,
}

/// Part of a player's action.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Drive(classic::Push),
    Kick(classic::Push),
    Talk(String),
    Catch,
}

/// What only a coach may ask.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    Step,
    Resume,
    NextPeriod,
    /// `player` is a team and a shirt number. With none, it is the ball that moves.
    Teleport {
        player: Option<(usize, usize)>,
        x: i64,
        y: i64,
    },
}

/// `None` for anything that does not parse, holds `NaN`, or has no meaning here.
pub fn parse(datagram: &[u8]) -> Option<Request> {
    let text = decode_text(datagram);
    let (letter, mut words) = Words::open(&text)?;
    Some(match letter {
        'c' => Request::Connect(parse_connect(words)?),
        'd' => Request::Command(Command::Drive(parse_push(words)?)),
        'k' => Request::Command(Command::Kick(parse_push(words)?)),
        't' => Request::Command(Command::Talk(words.text().to_owned())),
        'z' => parse_teleport(words)?,
        'e' => Request::KeepAlive,
        'b' => match words.letter() {
            Some('t') => Request::Terminate,
            Some('r') => Request::StopSteering,
            _ => Request::Bye,
        },
        'p' => Request::Control(match words.letter()? {
            's' => Control::Step,
            'b' | 'p' => Control::Resume,
            'f' => Control::NextPeriod,
            _ => return None,
        }),
        _ => return None,
    })
}

fn parse_connect(mut words: Words) -> Option<Connect> {
    let is_viewer = "pv".find(words.letter()?)? == 1;
    // The letter after a side's own asks to coach as well.
    let side = "lramsb".find(words.letter()?)?;
    let mut connect = Connect {
        release: Release::V1_3,
        is_viewer,
        team: Some(side % 3).filter(|team| *team < 2),
        wants_to_coach: side >= 3,
        role: 'n',
        team_name: None,
        steers: None,
    };
    if let Some(role) = words.letter() {
        let _home = (words.truncated()?, words.truncated()?);
        connect.release = Release::V1_5;
        connect.role = Some(role).filter(|role| "gkfu".contains(*role)).unwrap_or('n');
    }
    if words.is_numbered {
        let number: i64 = words.whole()?;
        connect.release = Release::V2_2;
        connect.steers = (is_viewer && connect.role == 'u').then_some(number as usize);
        connect.team_name = Some(words.text().trim().to_owned()).filter(|name| !name.is_empty());
    }
    Some(connect)
}

fn parse_push(mut words: Words) -> Option<classic::Push> {
    let mut number = || Some(words.truncated()?.clamp(i32::MIN.into(), i32::MAX.into()));
    Some(classic::Push { dir: number()?, force: number()? })
}

fn parse_teleport(mut words: Words) -> Option<Request> {
    let (object, side, number) = (words.letter()?, words.letter()?, words.whole::<i64>()?);
    let (x, y) = (words.truncated()?, words.truncated()?);
    let player = match object {
        'g' => return Some(Request::Command(Command::Catch)),
        'b' => None,
        'l' | 'r' => Some((team_of(side)?, usize::try_from(number).ok()?)),
        _ => return None,
    };
    Some(Request::Control(Control::Teleport { player, x, y }))
}

impl Command {
    /// This step's action so far, with this command. Of a drive and a kick, the last one wins.
    pub fn added_to(self, so_far: Option<Action>, release: Release) -> Action {
        let mut action = match so_far {
            Some(Action::Classic(action)) => action,
            _ => classic::Action::default(),
        };
        let clamped =
            |push: classic::Push| classic::Push { dir: push.dir.clamp(-180, 180), ..push };
        match self {
            // From 1.5 a drive's direction wraps.
            Self::Drive(push) if release > Release::V1_3 => {
                (action.drive, action.kick) = (Some(push), None)
            }
            Self::Drive(push) => (action.drive, action.kick) = (Some(clamped(push)), None),
            Self::Kick(push) => (action.drive, action.kick) = (None, Some(clamped(push))),
            Self::Talk(text) => action.say = Some(classic::shortened(&text)),
            Self::Catch => action.catch = true,
        }
        action.into()
    }

    /// Whether it is a drive or a kick.
    pub fn is_movement(&self) -> bool {
        matches!(self, Self::Drive(_) | Self::Kick(_))
    }
}
