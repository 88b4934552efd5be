//! Gives Java's files the names and the packages that the compiler asks for.

use std::collections::BTreeSet;

use super::{Repairs, Result};
use crate::Language;
use crate::code::Source;
use crate::files::paths::beside;

impl Repairs<'_> {
    pub(super) fn repair_java(
        &mut self,
        source: &Source,
        own: &BTreeSet<&str>,
        is_function: bool,
    ) -> Result {
        let runs_without_a_build = own.len() == 1 && source.facts.java.package.is_empty();
        if is_function {
            self.add_java_loop(source, own)?;
        }
        for (path, source) in own.iter().filter_map(|path| Some((*path, self.sources.get(path)?))) {
            let Some(class) = &source.facts.java.public_class else { continue };
            let right = beside(path, &format!("{class}.java"));
            if !self.tree.has(&right) && (is_function || !runs_without_a_build) {
                self.tree.rename(path, right.clone());
                self.is_changed = true;
                if path == self.main {
                    self.main = right;
                }
            }
        }
        Ok(())
    }

    /// The loop and `Json` must be in the package of the bot's class, unless it imports `Json`.
    fn add_java_loop(&mut self, bot: &Source, own: &BTreeSet<&str>) -> Result {
        let (java, sources) = (&bot.facts.java, self.sources);
        let [main_loop, library] = [0, 1].map(|at| Language::Java.shared_files()[at]);
        let package_of = |path: &str| Some(sources.get(path)?.facts.java.package.as_str());
        let has_json = |path: &&&str| {
            sources.get(path).is_some_and(|it| it.facts.java.classes.iter().any(|it| it == "Json"))
        };
        // On the first line, so that the compiler's line numbers stay right.
        let mut heading = match java.package.as_str() {
            "" => String::new(),
            package => format!("package {package}; "),
        };
        match own.iter().find(has_json).and_then(|path| package_of(path)) {
            Some(package) if package == java.package => {}
            Some(package) => heading += &format!("import {package}.Json; "),
            None => {
                let path = beside(&self.main, library.0);
                let is_theirs = package_of(&path) == Some("");
                let text = if is_theirs { self.text(&path)? } else { library.1.to_owned() };
                self.write(&path, heading.clone() + &text);
            }
        }
        let (path, class) = (beside(&self.main, main_loop.0), java.function_class.as_deref());
        let class = class.unwrap_or("Bot");
        let calls_class = sources.get(&path).is_some_and(|it| it.facts.words.contains(class));
        if calls_class && package_of(&path) == Some(&java.package) {
            return self.repair_text(&path);
        }
        self.write(&path, heading + &main_loop.1.replace("Bot.class", &format!("{class}.class")));
        Ok(())
    }
}
