//! What the whole-program tests and the benchmarks share: running the programs in a folder of
//! their own, and reading what they print.

pub mod certificates;
pub mod cpu;

use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, LazyLock, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

/// Only a broken test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub static BOTLIGA: LazyLock<String> = LazyLock::new(|| built_program("botliga"));
pub static SERVER: LazyLock<String> = LazyLock::new(|| built_program("botliga-server"));
pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// The path of a program that Cargo built with this test, which is in the subfolder `deps`.
pub fn built_program(name: &str) -> String {
    let test = std::env::current_exe().unwrap();
    let folder = test.ancestors().nth(2).unwrap();
    format!("{}{}", folder.join(name).display(), std::env::consts::EXE_SUFFIX)
}

pub fn project_file(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().join(path)
}

pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub struct Folder(pub TempDir);

impl Folder {
    /// It starts with the example bot as `my_bot.py`.
    #[expect(clippy::new_without_default, reason = "it writes to the disk")]
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("my_bot.py", std::fs::read(project_file("examples/my_bot.py")).unwrap());
        folder
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    /// Writes a Python bot that runs `body` for each observation, which is `seen`.
    pub fn write_bot(&self, name: &str, body: &str) {
        let body = body.replace('\n', "\n    ");
        let imports = "import json, os, subprocess, sys, time";
        self.write(
            name,
            format!("{imports}\nfor line in sys.stdin:\n    seen = json.loads(line)\n    {body}\n"),
        );
    }

    /// `arguments` are split at spaces.
    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        command.env("XDG_STATE_HOME", self.path("state")).env("XDG_CACHE_HOME", self.path("cache"));
        command.env_remove("PYTHONUNBUFFERED");
        command
    }

    pub fn start(&self, arguments: &str) -> Running {
        Running::new(&mut self.command(&BOTLIGA, arguments))
    }

    pub fn run(&self, arguments: &str) -> Finished {
        self.start(arguments).finish()
    }

    pub fn run_server(&self, arguments: &str) -> Finished {
        Running::new(&mut self.command(&SERVER, arguments)).finish()
    }

    /// Starts a server on a free port of loopback, and returns its address too.
    pub fn serve(&self, arguments: &str) -> (Running, String) {
        let server = Running::new(
            &mut self.command(&SERVER, &format!("--bind 127.0.0.1 --port 0 {arguments}")),
        );
        let address = server.address();
        (server, address)
    }

    /// The lines of a recording, as far as it has been written.
    pub fn recording(&self, name: &str) -> Vec<Value> {
        self.run(&format!("export {name} --format jsonl")).json_lines()
    }

    pub fn await_turns(&self, name: &str, turns: usize) {
        eventually("recorded turns", || (self.recording(name).len() > turns).then_some(()));
    }
}

pub struct Running {
    pub child: Child,
    stdout: Arc<Mutex<String>>,
    stderr: Arc<Mutex<String>>,
    readers: Vec<JoinHandle<()>>,
}

impl Running {
    pub fn new(command: &mut Command) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (stdout, stdout_reader) = collect(child.stdout.take().unwrap());
        let (stderr, stderr_reader) = collect(child.stderr.take().unwrap());
        Self { child, stdout, stderr, readers: vec![stdout_reader, stderr_reader] }
    }

    /// From a server's first line.
    pub fn address(&self) -> String {
        self.await_stdout("\n");
        let stdout = self.stdout.lock().unwrap();
        stdout.lines().next().unwrap().strip_prefix("listening on ").unwrap().to_owned()
    }

    pub fn type_line(&mut self, line: &str) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    pub fn await_stdout(&self, text: &str) {
        eventually(text, || self.stdout.lock().unwrap().contains(text).then_some(()));
    }

    pub fn await_stderr(&self, text: &str) {
        eventually(text, || self.stderr.lock().unwrap().contains(text).then_some(()));
    }

    pub fn finish(mut self) -> Finished {
        let status = eventually("the program's exit", || self.child.try_wait().unwrap());
        self.readers.drain(..).for_each(|reader| reader.join().unwrap());
        let [stdout, stderr] =
            [&self.stdout, &self.stderr].map(|text| text.lock().unwrap().clone());
        Finished { code: status.code(), stdout, stderr }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn collect(stream: impl Read + Send + 'static) -> (Arc<Mutex<String>>, JoinHandle<()>) {
    let text = Arc::new(Mutex::new(String::new()));
    let shared = text.clone();
    let reader = std::thread::spawn(move || {
        for line in BufReader::new(stream).lines() {
            shared.lock().unwrap().push_str(&(line.unwrap() + "\n"));
        }
    });
    (text, reader)
}

#[derive(Debug)]
pub struct Finished {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Finished {
    pub fn json_lines(&self) -> Vec<Value> {
        let lines = self.stdout.lines().filter(|line| line.starts_with(['{', '[']));
        lines.map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The one line of JSON that a successful run printed.
    #[track_caller]
    pub fn result(&self) -> Value {
        assert_eq!((self.code, self.json_lines().len()), (Some(0), 1), "{self:?}");
        self.json_lines().remove(0)
    }

    #[track_caller]
    pub fn assert_exit(&self, code: i32, words: &[&str]) {
        let said = format!("{}{}", self.stdout, self.stderr);
        assert!(
            self.code == Some(code) && words.iter().all(|word| said.contains(word)),
            "{self:?}"
        );
    }
}
