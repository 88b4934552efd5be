//! Puts a main loop beside a Rust function whose file has any name.

use super::Repairs;
use crate::Language;
use crate::files::paths::{self, beside, name_of, stem_of};

const USUAL_RUST_MODULE: &str = "\nmod bot;";

impl Repairs<'_> {
    pub(super) fn add_rust_loop(&mut self) {
        let [main_loop, library] = [0, 1].map(|at| Language::Rust.shared_files()[at]);
        self.repair_extension(Language::Rust);
        let has_folder_of_modules = {
            let folder = beside(&self.main, stem_of(&self.main));
            self.tree.paths().any(|path| paths::within(&folder, path).is_some())
        };
        // With `#[path]`, the bot's own modules are looked for beside it.
        let module = match has_folder_of_modules {
            true => format!("use {0} as bot; mod {0};", stem_of(&self.main)),
            false => format!("#[path = {:?}] mod bot;", name_of(&self.main)),
        };
        let is_usual = has_folder_of_modules && name_of(&self.main) == Language::Rust.bot_file();
        // The author's own loop may declare further modules.
        let path = beside(&self.main, main_loop.0);
        let theirs = self
            .text(&path)
            .ok()
            .filter(|text| text.contains(USUAL_RUST_MODULE) || text.contains(&module));
        let text = theirs.unwrap_or(main_loop.1.to_owned());
        self.write(
            &path,
            if is_usual { text } else { text.replace(USUAL_RUST_MODULE, &format!("\n{module}")) },
        );
        if !self.tree.has(&beside(&self.main, library.0)) {
            self.write(&beside(&self.main, library.0), library.1);
        }
    }
}
