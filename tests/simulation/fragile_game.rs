//! A plug-in game that panics in whichever of its methods a test chooses.

use std::cell::Cell;
use std::sync::Once;

use botliga_engine::controls::{Binding, HumanControl, Intent};
use botliga_engine::fields::{FieldResult, Fields};
use botliga_engine::scene::{Announcement, Scene};
use botliga_engine::settings::{SettingSpec, Settings};
use botliga_engine::{BotFn, Game, GameAction, Intervention, Standing, Start, StartError};
use botliga_games::Plugin;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

pub const TURNS: u32 = 8;

// For each thread, since tests run side by side.
thread_local! {
    pub static BROKEN_METHOD: Cell<Option<&'static str>> = const { Cell::new(None) };
    pub static PANICS: Cell<usize> = const { Cell::new(0) };
}

pub fn register() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        botliga_games::register(Plugin::of::<Fragile>()).unwrap();
    });
}

fn panic_if_broken(method: &str) {
    if BROKEN_METHOD.get() == Some(method) {
        PANICS.set(PANICS.get() + 1);
        // A panic that prints nothing, so that a test's own failure is easy to find.
        std::panic::resume_unwind(Box::new(()));
    }
}

#[derive(Debug, Deserialize)]
struct Fragile(u32);

#[derive(Serialize, Deserialize, JsonSchema)]
struct Observation {}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
struct Action {}

#[derive(Debug)]
struct Controller;

impl Game for Fragile {
    const NAME: &str = "fragile";
    const TITLE: &str = "Fragile";
    const ABOUT: &str = "Nothing happens, unless it panics.";
    const VARIANTS: &[&str] = &["four"];
    const HOUSE_BOTS: &[(&str, BotFn<Self>)] =
        &[("quick", |_| act_as("house_bot")), ("slow", |_| act_as("slow_house_bot"))];
    const DEFAULT_OPPONENT: &str = "quick";
    const SLOW_BOTS: &[&str] = &["slow"];

    type Observation = Observation;
    type Action = Action;
    type Frame = Scene;
    type Event = Announcement;
    type HumanController = Controller;

    fn setting_specs() -> Vec<SettingSpec> {
        panic_if_broken("setting_specs");
        Vec::new()
    }

    fn settings_in_force(_: &str, _: &Settings) -> Result<Settings, StartError> {
        panic_if_broken("settings_in_force");
        Ok(Settings::default())
    }

    fn remark_on(_: &Settings) -> Option<String> {
        panic_if_broken("remark_on");
        None
    }

    fn skip_waits(_: &mut Settings) {
        panic_if_broken("skip_waits");
    }

    fn start(_: Start) -> Result<Self, StartError> {
        panic_if_broken("start");
        Ok(Self(0))
    }

    fn lineup(&self) -> Vec<usize> {
        panic_if_broken("lineup");
        vec![0, 0, 1, 1]
    }

    fn tick_ms(&self) -> u32 {
        panic_if_broken("tick_ms");
        100
    }

    fn turn(&self) -> u32 {
        panic_if_broken("turn");
        self.0
    }

    fn observe(&self, _: usize) -> Observation {
        panic_if_broken("observe");
        Observation {}
    }

    fn warning_in(_: &Observation) -> Option<&'static str> {
        panic_if_broken("warning_in");
        None
    }

    fn frame(&self) -> Scene {
        panic_if_broken("frame");
        Scene { width: 1, height: 1, caption: String::new(), shapes: Vec::new() }
    }

    fn step(&mut self, _: &[Option<&Action>], _: &mut Vec<Announcement>) {
        panic_if_broken("step");
        self.0 += 1;
    }

    fn intervene(&mut self, _: Intervention) -> bool {
        panic_if_broken("intervene");
        false
    }

    fn count(&self, _: &[Announcement], _: impl FnMut(&str, usize, i64)) {
        panic_if_broken("count");
    }

    fn standing(&self) -> Standing {
        panic_if_broken("standing");
        Standing::by_score(&[0, 0])
    }

    fn ending(&self) -> Option<&'static str> {
        panic_if_broken("ending");
        (self.0 == TURNS).then_some("full_time")
    }
}

fn act_as(method: &str) -> Action {
    panic_if_broken(method);
    Action {}
}

impl Clone for Fragile {
    fn clone(&self) -> Self {
        panic_if_broken("clone");
        Self(self.0)
    }
}

impl Serialize for Fragile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        panic_if_broken("serialize");
        self.0.serialize(serializer)
    }
}

impl GameAction for Action {
    fn read(_: &mut Fields) -> FieldResult<Self> {
        Ok(act_as("read_action"))
    }

    fn over(self, _: Self) -> Self {
        act_as("over")
    }

    fn one_shots(self) -> Self {
        act_as("one_shots")
    }
}

impl Default for Controller {
    fn default() -> Self {
        panic_if_broken("new_controller");
        Self
    }
}

impl HumanControl for Controller {
    type Observation = Observation;
    type Action = Action;

    fn bindings() -> Vec<Binding> {
        Vec::new()
    }

    fn take(&mut self, _: Intent) {
        panic_if_broken("take_intent");
    }

    fn act(&mut self, _: &Observation) -> Action {
        act_as("controller_act")
    }
}
