//! One bot process, from its start to its end.

use std::io;
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use botliga_games::{Answer, GameKind, Observation};
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

use crate::Program;
use crate::answer_line::{AnswerLine, MAX_LINE_BYTES};
use crate::log::Log;
use crate::process_group::ProcessGroup;
use crate::simulation::{MAX_REQUEST_BYTES, SimulationMeter, TurnSimulations, is_request};

/// After its input closes, a bot has this long to save its files and exit.
const EXIT_GRACE: Duration = Duration::from_millis(500);
/// Time for what a bot wrote just before it ended to be read.
const LAST_OUTPUT_WAIT: Duration = Duration::from_millis(100);

/// An observation that a bot is to answer.
pub(crate) struct Question {
    pub ticket: u64,
    pub observation: Observation,
}

/// What a process tells its owner. `None` means that it has ended.
pub(crate) type Reply = (usize, Option<Answer>);

pub(crate) struct Process {
    seat: usize,
    game: GameKind,
    log: Arc<Log>,
    child: Child,
    group: ProcessGroup,
    input: ChildStdin,
    output: Lines<ChildStdout>,
    stderr_reader: JoinHandle<()>,
    pub simulation_meter: SimulationMeter,
}

impl Process {
    pub fn spawn(
        program: &Program,
        seat: usize,
        game: GameKind,
        log: Arc<Log>,
    ) -> io::Result<Self> {
        let mut command = Command::from(program.command());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (group, mut child) = ProcessGroup::spawn(command.kill_on_drop(true))?;
        let (Some(input), Some(output), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(io::Error::other("the bot has no pipes"));
        };
        let stderr_reader = tokio::spawn(drain_stderr(stderr, log.clone()));
        let output = Lines::new(output);
        Ok(Self {
            seat,
            game,
            log,
            child,
            group,
            input,
            output,
            stderr_reader,
            simulation_meter: SimulationMeter::default(),
        })
    }

    pub fn id(&self) -> Option<u32> {
        self.child.id()
    }

    /// Answers each question until the channel closes or the bot ends.
    pub async fn serve(
        mut self,
        mut questions: mpsc::Receiver<Question>,
        replies: mpsc::Sender<Reply>,
    ) {
        while let Some(Question { ticket, observation }) = questions.recv().await {
            self.log.begin_turn(ticket, observation.turn());
            let answer = tokio::select! {
                biased;
                answer = self.ask(observation) => answer,
                // No question comes while one is open, so the channel has closed.
                _ = questions.recv() => break,
            };
            let has_ended = answer.is_none();
            if has_ended {
                self.report_crash().await;
            }
            if replies.send((self.seat, answer)).await.is_err() || has_ended {
                break;
            }
        }
        self.finish().await;
    }

    async fn ask(&mut self, observation: Observation) -> Option<Answer> {
        let Self { input, output, child, log, game, simulation_meter, .. } = self;
        let mut to_write = Vec::with_capacity(2048);
        serde_json::to_writer(&mut to_write, &observation).expect("an observation has a JSON form");
        to_write.push(b'\n');
        let exchange = async {
            let mut simulations = TurnSimulations::new(observation);
            loop {
                // Both at once, since a bot that is blocked on printing does not read.
                let (_, line) = tokio::join!(input.write_all(&to_write), next_answer(output, log));
                match line {
                    Some(request) if is_request(request.as_bytes()) => {
                        (simulations, to_write) =
                            simulations.answer(request, simulation_meter, log).await;
                    }
                    answer => return answer,
                }
            }
        };
        // A child of the bot may hold its output open after the bot itself has ended.
        let exit = async {
            let _ = child.wait().await;
            sleep(LAST_OUTPUT_WAIT).await;
        };
        let line = tokio::select! {
            biased;
            line = exchange => line?,
            () = exit => return None,
        };
        let AnswerLine { answer, drawing, warnings } = AnswerLine::read(&line, *game);
        log.draw(drawing);
        warnings.iter().for_each(|warning| log.warn(warning));
        Some(answer)
    }

    async fn report_crash(&mut self) {
        let status = timeout(EXIT_GRACE, self.child.wait()).await.ok().and_then(Result::ok);
        self.await_stderr().await;
        self.log.report_crash(status);
    }

    async fn await_stderr(&mut self) {
        if !self.stderr_reader.is_finished() {
            let _ = timeout(LAST_OUTPUT_WAIT, &mut self.stderr_reader).await;
        }
    }

    async fn finish(self) {
        let Self { input, mut output, mut child, group, log, stderr_reader, .. } = self;
        drop(input);
        let exit = async {
            while next_answer(&mut output, &log).await.is_some() {}
            child.wait().await
        };
        let _ = timeout(EXIT_GRACE, exit).await;
        group.close().await;
        let _ = child.kill().await;
        let stopper = stderr_reader.abort_handle();
        if !stderr_reader.is_finished() {
            let _ = timeout(LAST_OUTPUT_WAIT, stderr_reader).await;
        }
        stopper.abort();
    }
}

/// The next line that begins with `{`. Any other is the bot's debug text.
async fn next_answer(output: &mut Lines<ChildStdout>, log: &Log) -> Option<String> {
    loop {
        let line = output.next().await?;
        if line.starts_with('{') {
            return Some(line);
        }
        log.print(&line);
    }
}

async fn drain_stderr(stderr: ChildStderr, log: Arc<Log>) {
    let mut lines = Lines::new(stderr);
    while let Some(line) = lines.next().await {
        log.print_from_stderr(&line);
    }
}

/// Lines of a stream. One that reaches its limit is given at once, and its rest is dropped.
struct Lines<R> {
    reader: BufReader<R>,
    line: Vec<u8>,
    is_dropping: bool,
}

impl<R: AsyncRead + Unpin> Lines<R> {
    fn new(stream: R) -> Self {
        Self { reader: BufReader::new(stream), line: Vec::new(), is_dropping: false }
    }

    async fn next(&mut self) -> Option<String> {
        loop {
            let chunk = self.reader.fill_buf().await.unwrap_or_default();
            if chunk.is_empty() {
                return Some(self.take_line()).filter(|last| !last.is_empty());
            }
            let line_end = chunk.iter().position(|byte| *byte == b'\n');
            let length = line_end.unwrap_or(chunk.len());
            let limit = if is_request(&self.line) { MAX_REQUEST_BYTES } else { MAX_LINE_BYTES };
            let room = if self.is_dropping { 0 } else { limit - self.line.len() };
            self.line.extend_from_slice(&chunk[..length.min(room)]);
            self.reader.consume(line_end.map_or(length, |end| end + 1));
            if self.is_dropping {
                self.is_dropping = line_end.is_none();
            } else if line_end.is_some() || self.line.len() == limit {
                self.is_dropping = line_end.is_none();
                return Some(self.take_line());
            }
        }
    }

    /// Without what Windows' text output adds: a carriage return, a BOM, and UTF-16's zero bytes.
    fn take_line(&mut self) -> String {
        self.line.retain(|byte| *byte != 0);
        let marks: [&[u8]; 2] = [b"\xef\xbb\xbf", b"\xff\xfe"];
        let text = marks.iter().find_map(|mark| self.line.strip_prefix(*mark));
        let line =
            String::from_utf8_lossy(text.unwrap_or(&self.line)).trim_end_matches('\r').to_owned();
        self.line.clear();
        line
    }
}
