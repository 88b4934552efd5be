//! How people play. A key or a click gives an *intent*, and a controller turns intents into an
//! ordinary action on each turn.

use std::fmt::Debug;

use serde::{Deserialize, Serialize};

use crate::json::AnyJson;

/// No field is this large, and nothing overflows with places inside it.
const MAX_PLACE: i64 = 100_000;
/// A tap on a turning key turns for this many ticks.
const TAP_TICKS: u32 = 2;

crate::tagged_enum! {
    tag = "kind";
    /// What a person wants. Places are in the units of the game's frames. A game ignores
    /// the intents that it has no use for.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    #[allow(missing_docs)]
    pub enum Intent {
        /// Goes to a place.
        GoTo { x: i64, y: i64 },
        /// Kicks or shoots at a place.
        KickTo { x: i64, y: i64 },
        /// Kicks through the air to a place.
        ChipTo { x: i64, y: i64 },
        /// Runs at the ball or the enemy. It kicks a ball straight ahead if that is here.
        Chase,
        /// Shoots at the goal, or fires.
        Shoot,
        /// Shoots through the air.
        Chip,
        /// Gets up after a fall.
        GetUp,
        /// A key that acts for as long as it is down.
        Hold { control: Control, touch: Touch },
        /// Sets how hard the player runs and kicks.
        SetForce { force: i64 },
        /// Changes how hard the player runs and kicks.
        AddForce { force: i64 },
        /// Turns to the left.
        Turn { degrees: i64 },
        /// Speaks on the field, in a game that takes chat.
        Say { text: String },
        /// The player's choice before the match, in a game that has [`Builds`](crate::Builds).
        Build { build: AnyJson },
    }
}

/// A key that can be held.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    /// The up arrow, or W.
    Forward,
    /// The down arrow, or S.
    Back,
    /// The left arrow, or A.
    Left,
    /// The right arrow, or D.
    Right,
    /// The key that works a weapon.
    Weapon,
}

/// What happened to a key that can be held.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Touch {
    /// It was pressed in a browser.
    Down,
    /// It was released in a browser.
    Up,
    /// It was pressed in a terminal, which does not report a key's release.
    Tap,
}

/// One line of a game's key help, and what each of its keys means.
#[derive(Clone, Debug, Serialize)]
pub struct Binding {
    /// The keys as they are shown.
    pub shown: &'static str,
    /// What they do, in a word or two.
    pub meaning: &'static str,
    /// Each key and its intent. A key has the name that browsers give it, after `Shift+` if that
    /// matters. The intents of `Click` and `RightClick` are given the pointer's place.
    pub keys: Vec<(&'static str, Intent)>,
}

impl Binding {
    /// A line of help with these keys.
    pub fn new<const N: usize>(
        shown: &'static str,
        meaning: &'static str,
        keys: [(&'static str, Intent); N],
    ) -> Self {
        Self { shown, meaning, keys: keys.into() }
    }

    /// The arrow keys and WASD, as held controls.
    pub fn steering(meaning: &'static str) -> Self {
        let keys = [
            ("ArrowUp", Control::Forward),
            ("ArrowDown", Control::Back),
            ("ArrowLeft", Control::Left),
            ("ArrowRight", Control::Right),
            ("w", Control::Forward),
            ("s", Control::Back),
            ("a", Control::Left),
            ("d", Control::Right),
        ];
        let held = |(key, control)| (key, Intent::Hold { control, touch: Touch::Tap });
        Self::new("Arrows", meaning, keys.map(held))
    }
}

impl Intent {
    /// The place that a click's intent names.
    pub fn place_mut(&mut self) -> Option<(&mut i64, &mut i64)> {
        match self {
            Self::GoTo { x, y } | Self::KickTo { x, y } | Self::ChipTo { x, y } => Some((x, y)),
            _ => None,
        }
    }

    /// This intent, with its place no further out than any field reaches.
    pub fn clamped(mut self) -> Self {
        if let Some((x, y)) = self.place_mut() {
            (*x, *y) = ((*x).clamp(-MAX_PLACE, MAX_PLACE), (*y).clamp(-MAX_PLACE, MAX_PLACE));
        }
        self
    }
}

/// Turns one person's intents into the actions of one game.
pub trait HumanControl: Debug + Default + Send + Sync + 'static {
    /// The game's observation.
    type Observation;
    /// The game's action.
    type Action;

    /// The keys and clicks that the page and the terminal offer.
    fn bindings() -> Vec<Binding>;

    /// Takes in an intent. Any number of them may come between two turns.
    fn take(&mut self, intent: Intent);

    /// The person's action. It is called once for each turn.
    fn act(&mut self, seen: &Self::Observation) -> Self::Action;
}

/// The steering keys that are down.
#[derive(Clone, Debug, Default)]
pub struct Steering {
    forward: bool,
    back: bool,
    /// Ticks for which each still turns.
    left_ticks: u32,
    right_ticks: u32,
}

impl Steering {
    /// A tap forward or back stays on until the other key is tapped.
    pub fn take(&mut self, control: Control, touch: Touch) {
        let turn_ticks = match touch {
            Touch::Down => u32::MAX,
            Touch::Up => 0,
            Touch::Tap => TAP_TICKS,
        };
        match (control, touch) {
            (Control::Forward, Touch::Tap) => (self.forward, self.back) = (!self.back, false),
            (Control::Back, Touch::Tap) => (self.forward, self.back) = (false, !self.forward),
            (Control::Forward, _) => self.forward = touch == Touch::Down,
            (Control::Back, _) => self.back = touch == Touch::Down,
            (Control::Left, _) => self.left_ticks = turn_ticks,
            (Control::Right, _) => self.right_ticks = turn_ticks,
            (Control::Weapon, _) => {}
        }
    }

    /// This tick's throttle and leftward turn, each -1, 0 or 1.
    pub fn next_tick(&mut self) -> (i64, i64) {
        let turn = i64::from(self.left_ticks > 0) - i64::from(self.right_ticks > 0);
        self.left_ticks = self.left_ticks.saturating_sub(1);
        self.right_ticks = self.right_ticks.saturating_sub(1);
        (i64::from(self.forward) - i64::from(self.back), turn)
    }
}
