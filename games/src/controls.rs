//! How people play: they state intents, and a controller turns those into an ordinary action each turn.

use serde::{Deserialize, Serialize};

use crate::rumble::Build;

/// No field is this large, and nothing overflows with places inside it.
const MAX_PLACE: i64 = 100_000;
/// A tap on a turning key turns for this many ticks.
const TAP_TICKS: u32 = 2;

crate::tagged_enum! {
    tag = "kind";
    /// What a person wants. Places are in the units of the game's frames. A game ignores
    /// the intents that it has no use for.
    #[derive(Clone, Debug, PartialEq)]
    pub enum Intent {
        GoTo { x: i64, y: i64 },
        KickTo { x: i64, y: i64 },
        ChipTo { x: i64, y: i64 },
        /// Runs at the ball, or kicks it straight ahead if it is here.
        Chase,
        Shoot,
        Chip,
        GetUp,
        /// A key that acts for as long as it is down.
        Hold { control: Control, touch: Touch },
        SetForce { force: i64 },
        AddForce { force: i64 },
        Turn { degrees: i64 },
        Say { text: String },
        Build { build: Build },
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    Forward,
    Back,
    Left,
    Right,
    Weapon,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Touch {
    Down,
    Up,
    /// From a terminal, which does not report a key's release.
    Tap,
}

/// One line of a game's key help, and what each of its keys means.
#[derive(Clone, Debug, Serialize)]
pub struct Binding {
    /// The keys as they are shown.
    pub shown: &'static str,
    pub meaning: &'static str,
    /// As browsers name them, after `Shift+` if that matters; or `Click` and `RightClick`, whose
    /// intents take the pointer's place.
    pub keys: Vec<(&'static str, Intent)>,
}

impl Binding {
    pub(crate) fn new<const N: usize>(
        shown: &'static str,
        meaning: &'static str,
        keys: [(&'static str, Intent); N],
    ) -> Self {
        Self { shown, meaning, keys: keys.into() }
    }

    /// The arrow keys and WASD, as held controls.
    pub(crate) fn steering(meaning: &'static str) -> Self {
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

    pub(crate) fn clamped(mut self) -> Self {
        if let Some((x, y)) = self.place_mut() {
            (*x, *y) = ((*x).clamp(-MAX_PLACE, MAX_PLACE), (*y).clamp(-MAX_PLACE, MAX_PLACE));
        }
        self
    }
}

/// What a game's controller for people does.
pub(crate) trait HumanControl: Clone + Default {
    type Observation;
    type Action;

    fn bindings() -> Vec<Binding>;

    fn take(&mut self, intent: Intent);

    /// Called once for each turn.
    fn act(&mut self, seen: &Self::Observation) -> Self::Action;
}

/// The steering keys that are down.
#[derive(Clone, Debug, Default)]
pub(crate) struct Steering {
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
