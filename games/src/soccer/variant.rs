//! All the numbers of a match, from its variant and its settings.

use botliga_engine::StartError;
use botliga_engine::rules_version::RULES_SETTING;
use botliga_engine::settings::{SettingSpec, Settings};

use super::rules::{self, Rules};
use super::{Laws, MotorCaps, VisionCaps, laws, motors, vision};

pub(super) const NAMES: &[&str] =
    &["kid-4v4", "1v1", "adult-3v3", "2v2", "kid-4v4-vision", "adult-3v3-vision"];
/// Ends the name of a variant in which a robot knows only what it sees.
pub(super) const VISION_SUFFIX: &str = "-vision";

pub(super) struct Numbers {
    pub rules: Rules,
    /// `None` under rules 1.
    pub laws: Option<Laws>,
    /// `None` if every robot sees the whole pitch.
    pub vision: Option<VisionCaps>,
    /// `None` if every command is obeyed at once.
    pub motors: Option<MotorCaps>,
}

pub(super) fn setting_specs() -> Vec<SettingSpec> {
    let of_every_match = rules::KNOBS.specs().chain(laws::KNOBS.specs());
    of_every_match.chain(motors::KNOBS.specs()).chain(vision::KNOBS.specs()).collect()
}

impl Numbers {
    pub fn new(variant: &str, settings: &Settings) -> Result<Self, StartError> {
        let without_vision = variant.strip_suffix(VISION_SUFFIX);
        let variant = without_vision.unwrap_or(variant);
        let rules = Rules::new(variant, settings)?;
        let laws = Laws::new(variant, &rules.caps, settings);
        let vision = without_vision.map(|_| VisionCaps::new(&rules, settings));
        let motors = MotorCaps::new(settings);
        if laws.is_none() && (vision.is_some() || motors.is_some()) {
            let problem = "must be 2 or more for a vision variant, a dead band or a delay";
            return Err(StartError::Setting {
                key: RULES_SETTING.key,
                problem: problem.to_owned(),
            });
        }
        Ok(Self { rules, laws, vision, motors })
    }

    pub fn into_settings(self) -> Settings {
        let mut settings = Settings::default();
        rules::KNOBS.write(self.rules, &mut settings);
        if let Some(laws) = self.laws {
            laws::KNOBS.write(laws, &mut settings);
            motors::KNOBS.write(self.motors.unwrap_or_default(), &mut settings);
        }
        if let Some(vision) = self.vision {
            vision::KNOBS.write(vision, &mut settings);
        }
        settings
    }
}
