//! Lays out an entry's files, and builds them in the sandbox.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use botliga_bots::{BUILD_FOLDER, Invocation, Recipe, for_a_shell};

use super::was_killed;
use crate::error::{Result, at};
use crate::{Entry, Fault, Forfeit, LeagueError, Limits};
use botliga_sandbox::Sandbox;
use botliga_sandbox::{Allowance, Finished, MeteredCommand, make_open_folder, open_to_all};

const BUILD_TIME: Duration = Duration::from_secs(120);
const BUILD_ALLOWANCE: Allowance = Allowance { memory_mb: 2048, processes: 256, disk_mb: 512 };
const MAX_PRODUCT_BYTES: usize = 64 << 20;

/// How to start an entry, or why it cannot be.
pub(super) type Built = Result<Invocation, Forfeit>;

pub(super) struct Build<'a> {
    pub sandbox: &'a Sandbox,
    pub recipe: &'a Recipe,
    pub folder: &'a Path,
    pub stop: &'a AtomicBool,
}

impl Build<'_> {
    pub fn run(&self, entry: &Entry, limits: Limits) -> Result<Built> {
        let Self { sandbox, recipe, folder, .. } = *self;
        for (name, content) in entry.files() {
            self.write(name, for_a_shell(name, content).as_ref().unwrap_or(content))?;
        }
        if !recipe.build.is_empty()
            && let Some(detail) = self.make(recipe.product.as_deref())?
        {
            return Ok(Err(Forfeit { fault: Fault::Build, detail }));
        }
        let mut allowance = Allowance::from(limits);
        let mut command = sandbox.command_line(&recipe.run, folder, allowance)?;
        if sandbox.is_on() {
            let script = copying_script(entry, recipe.product.is_some())?;
            command.splice(..0, ["sh", "-c", &script, "sh"].map(OsString::from));
            allowance.disk_mb += (entry.bytes() as u64).div_ceil(1 << 20);
        }
        Ok(Ok(sandbox.confine(folder, command, allowance)?))
    }

    /// Returns what is wrong with the entry, if anything is.
    fn make(&self, product: Option<&str>) -> Result<Option<String>> {
        let mut finished = self.compile(product)?;
        if finished.ending.as_ref().is_ok_and(|status| was_killed(*status)) {
            finished = self.compile(product)?;
        }
        if let Some(complaint) = finished.complaint() {
            for tool in self.recipe.tools() {
                self.sandbox.check(Some(tool), BUILD_ALLOWANCE)?;
            }
            return Ok(Some(complaint));
        }
        if let Some(product) = product.filter(|_| self.sandbox.is_on()) {
            if finished.stdout.len() > MAX_PRODUCT_BYTES {
                return Ok(Some(format!("the program is over {} MB", MAX_PRODUCT_BYTES >> 20)));
            }
            self.write(product, &finished.stdout)?;
        }
        Ok(None)
    }

    fn compile(&self, product: Option<&str>) -> Result<Finished> {
        let command_line = |step| self.sandbox.command_line(step, self.folder, BUILD_ALLOWANCE);
        let steps = self.recipe.build.iter().map(command_line).collect::<Result<Vec<_>, _>>()?;
        if let Some(product) = product.filter(|_| self.sandbox.is_on()) {
            let script = build_script(&steps, product)?;
            return self.run_command(vec!["sh".into(), "-c".into(), script.into()]);
        }
        if product.is_some() {
            make_open_folder(&self.folder.join(BUILD_FOLDER))?;
        }
        let mut steps = steps.into_iter();
        let mut finished = self.run_command(steps.next().expect("a build has a step"))?;
        while finished.complaint().is_none()
            && let Some(step) = steps.next()
        {
            finished = self.run_command(step)?;
        }
        Ok(finished)
    }

    fn run_command(&self, command: Vec<OsString>) -> Result<Finished> {
        let invocation = self.sandbox.confine(self.folder, command, BUILD_ALLOWANCE)?;
        let meter = self.sandbox.meter(BUILD_ALLOWANCE, BUILD_TIME);
        Ok(MeteredCommand { invocation, meter, max_stdout_bytes: MAX_PRODUCT_BYTES }
            .run(self.stop)?)
    }

    fn write(&self, name: &str, content: &[u8]) -> Result<()> {
        let path = self.folder.join(name);
        let folders = path.ancestors().skip(1).take_while(|up| up.starts_with(self.folder));
        folders.into_iter().try_for_each(make_open_folder)?;
        fs::write(&path, content).map_err(at(&path))?;
        open_to_all(&path)?;
        // Copies keep this, so a bot can write its data but not its code.
        #[cfg(unix)]
        if botliga_bots::is_source_file(name) {
            let read_only = std::os::unix::fs::PermissionsExt::from_mode(0o555);
            fs::set_permissions(&path, read_only).map_err(at(&path))?;
        }
        Ok(())
    }
}

/// Runs its arguments in a copy of the entry on the sandbox's own disk. So a bot can write a log
/// beside its files, as it does at home, and nothing that it writes outlasts the match.
fn copying_script(entry: &Entry, has_product: bool) -> Result<String> {
    let top_names = entry.files().keys().filter_map(|path| path.split('/').next());
    let paths: BTreeSet<String> = top_names.map(|name| format!("./{name}")).collect();
    let mut script = format!("set -e; mkdir /tmp/bot; cp -R {} /tmp/bot\n", quote(&paths)?);
    if has_product {
        script += &format!("ln -s \"$PWD/{BUILD_FOLDER}\" /tmp/bot\n");
    }
    Ok(script + "cd /tmp/bot; exec \"$@\"")
}

fn quote(words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<String> {
    let words: Vec<_> = words.into_iter().collect();
    let line = shlex::try_join(words.iter().map(AsRef::as_ref));
    line.map_err(|cause| LeagueError::Host(cause.to_string()))
}

/// A script that builds in a copy, on the sandbox's own disk. It prints the product as plain
/// bytes, so a build never writes to the host, not even a link.
fn build_script(steps: &[Vec<OsString>], product: &str) -> Result<String> {
    let mut script = format!("set -e; cp -R . /tmp/bot; cd /tmp/bot; mkdir {BUILD_FOLDER}\n");
    for step in steps {
        script += &quote(step.iter().map(|word| word.to_string_lossy()))?;
        script += " >&2\n";
    }
    Ok(format!("{script}cat {}", quote([product])?))
}
