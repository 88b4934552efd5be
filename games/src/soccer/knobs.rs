//! Ties settings to the fields of a struct of numbers.

use botliga_engine::settings::{Allowed, Setting, SettingSpec, Settings};

/// A setting's key, its least and greatest value, and its place in a `T`.
type Knob<T> = (&'static str, i64, i64, fn(&mut T) -> &mut i64);

/// The settings that make up a `T`.
pub(super) struct Knobs<T: 'static>(pub &'static [Knob<T>]);

impl<T> Knobs<T> {
    pub fn specs(&self) -> impl Iterator<Item = SettingSpec> + use<T> {
        self.0
            .iter()
            .map(|&(key, min, max, _)| SettingSpec { key, allowed: Allowed::Whole(min, max) })
    }

    /// `usual`, with the changes that `settings` make.
    pub fn read(&self, mut usual: T, settings: &Settings) -> T {
        for (key, _, _, place) in self.0 {
            if let Some(value) = settings.whole(key) {
                *place(&mut usual) = value;
            }
        }
        usual
    }

    pub fn write(&self, mut numbers: T, settings: &mut Settings) {
        for (key, _, _, place) in self.0 {
            settings.set(key, Setting::Whole(*place(&mut numbers)));
        }
    }
}
