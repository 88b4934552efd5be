//! Properties files, and matches under the settings that they give.
#![no_main]

use botliga_protocol::settings::{Layer, Loaded, to_properties};
use botliga_server::{ServerConfig, setting_specs};

fn load(bytes: &[u8]) -> Option<ServerConfig> {
    let layer = Layer::from_file(&botliga_fuzz::file_of(bytes)).ok()?;
    ServerConfig::new(Loaded::new(&setting_specs(), vec![layer]).ok()?.settings).ok()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Some(config) = load(input) {
        let printed = to_properties(&config.in_force(), &setting_specs());
        assert!(load(printed.as_bytes()).is_some(), "this does not read back:\n{printed}");
        for setup in config.offered {
            botliga_fuzz::play_briefly(setup.without_waits());
        }
    }
});
