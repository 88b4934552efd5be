//! The bot processes of one match, one for each seat.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use botliga_games::{Answer, GameKind, MAX_SEATS, Observation};
use botliga_protocol::FIRST_ANSWER_TIMEOUT;
use tokio::sync::mpsc;
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::{Instant, timeout, timeout_at};

use crate::log::Log;
use crate::process::{Process, Question, Reply};
use crate::simulation::{SimulationMeter, SimulationUse};
use crate::{Crash, Journal, Notes, Program};

const REMINDER_TIME: Duration = Duration::from_secs(3);
const FLUSH_HINT: &str = "an answer is a line that begins with `{`, and must be flushed \
    (in Python, `print(json.dumps(action), flush=True)`)";

/// A bot's answer to the observation that was offered with `ticket`.
#[derive(Debug)]
pub struct BotAnswer {
    pub seat: usize,
    pub ticket: u64,
    pub answer: Answer,
}

/// What is known of a bot's process besides its answers.
pub struct Vitals {
    pub process_id: Option<u32>,
    pub lines_printed: u64,
    pub crash: Option<Crash>,
    /// What we have spent on its `simulate` lines.
    pub simulations: SimulationUse,
}

pub struct BotProcesses {
    game: GameKind,
    notes: Notes,
    journal: Option<Journal>,
    /// A bot that is silent for this long on one observation is no longer waited for.
    patience: Option<Duration>,
    members: BTreeMap<usize, Member>,
    processes: JoinSet<()>,
    reply_sender: mpsc::Sender<Reply>,
    replies: mpsc::Receiver<Reply>,
}

struct Member {
    questions: mpsc::Sender<Question>,
    log: Arc<Log>,
    simulation_meter: SimulationMeter,
    process_id: Option<u32>,
    task: AbortHandle,
    /// The ticket that the bot is thinking about, and since when.
    open: Option<(u64, Instant)>,
    /// The newest offer, held until the bot is free.
    held: Option<Question>,
    /// How long its last answer took, once it has given one.
    thinking_time: Option<Duration>,
    is_hung: bool,
    has_ended: bool,
}

impl BotProcesses {
    pub fn new(game: GameKind, patience: Option<Duration>, notes: Notes) -> Self {
        let (reply_sender, replies) = mpsc::channel(MAX_SEATS);
        Self {
            game,
            notes,
            journal: None,
            patience,
            members: BTreeMap::new(),
            processes: JoinSet::new(),
            reply_sender,
            replies,
        }
    }

    /// Give it before any process is spawned.
    pub fn with_journal(self, journal: Option<Journal>) -> Self {
        Self { journal, ..self }
    }

    /// Starts a process for `seat`. It needs a tokio runtime.
    pub fn spawn(&mut self, seat: usize, program: &Program) -> io::Result<()> {
        let log = Arc::new(Log::new(seat, &program.name, self.notes.clone(), self.journal.clone()));
        let process = Process::spawn(program, seat, self.game, log.clone()).map_err(|cause| {
            io::Error::new(cause.kind(), format!("cannot start {}: {cause}", program.name))
        })?;
        let (questions, inbox) = mpsc::channel(1);
        let (process_id, simulation_meter) = (process.id(), process.simulation_meter.clone());
        let task = self.processes.spawn(process.serve(inbox, self.reply_sender.clone()));
        let member = Member {
            questions,
            log,
            simulation_meter,
            process_id,
            task,
            open: None,
            held: None,
            thinking_time: None,
            is_hung: false,
            has_ended: false,
        };
        self.members.insert(seat, member);
        Ok(())
    }

    /// Gives a bot an observation, now or as soon as it is free. A newer offer replaces one that
    /// is still held. Returns whether an answer is worth waiting for.
    pub fn offer(&mut self, seat: usize, ticket: u64, observation: &Observation) -> bool {
        let Some(member) = self.members.get_mut(&seat).filter(|member| !member.has_ended) else {
            return false;
        };
        if let Some(warning) = observation.warning() {
            member.log.warn(warning);
        }
        member.held = Some(Question { ticket, observation: observation.clone() });
        member.ask_if_free();
        !member.is_hung
    }

    /// The time by which `seat` should answer an offer made at `offered_at`.
    pub fn deadline(&self, seat: usize, offered_at: Instant, turn_timeout: Duration) -> Instant {
        let member = &self.members[&seat];
        let asked_at = member.open.map_or(offered_at, |(_, asked_at)| asked_at.max(offered_at));
        let first_answer =
            if member.has_answered() { Duration::ZERO } else { FIRST_ANSWER_TIMEOUT };
        asked_at + turn_timeout.max(first_answer)
    }

    /// How long the last answer of `seat` took.
    pub fn last_thinking_time(&self, seat: usize) -> Option<Duration> {
        self.members.get(&seat)?.thinking_time
    }

    pub fn vitals(&self, seat: usize) -> Option<Vitals> {
        let Member { process_id, log, simulation_meter, .. } = self.members.get(&seat)?;
        let (lines_printed, crash) = (log.lines_printed(), log.crash());
        Some(Vitals {
            process_id: *process_id,
            lines_printed,
            crash,
            simulations: *simulation_meter.lock(),
        })
    }

    /// The names and defaults that a bot's `param` has reported since the last call.
    pub fn take_parameters_read(&self, seat: usize) -> Vec<(String, Option<serde_json::Number>)> {
        self.members.get(&seat).map(|member| member.log.take_parameters_read()).unwrap_or_default()
    }

    /// Kills a bot, and gives it no time to exit by itself.
    pub fn kill(&mut self, seat: usize) {
        if let Some(member) = self.members.remove(&seat) {
            member.task.abort();
        }
    }

    /// Tells a bot's author that it missed a turn.
    pub fn report_timeout(&self, seat: usize, turn_timeout: Duration) {
        let member = &self.members[&seat];
        member.log.warn(&if member.has_answered() {
            format!("took more than {turn_timeout:?} over a turn, and missed it")
        } else {
            format!("gave no first answer in time; {FLUSH_HINT}")
        });
    }

    /// The next answer. A bot that ends or hangs misses its newest offer. It is safe to cancel.
    pub async fn next_answer(&mut self) -> BotAnswer {
        loop {
            let reply = match self.first_to_hang() {
                None => self.next_reply().await,
                Some((hangs_at, seat)) => match timeout_at(hangs_at, self.next_reply()).await {
                    Ok(reply) => reply,
                    Err(_) => return self.give_up_on(seat),
                },
            };
            if let Some((seat, answer)) = reply
                && let Some(member) = self.members.get_mut(&seat)
            {
                return member.take_reply(seat, answer);
            }
        }
    }

    /// As [`Self::next_answer`], for one seat that is waited for without limit. If that takes long,
    /// its author is told once.
    pub async fn patient_answer(&mut self, seat: usize) -> BotAnswer {
        if let Ok(answer) = timeout(REMINDER_TIME, self.next_answer()).await {
            return answer;
        }
        if let Some(member) = self.members.get(&seat) {
            let hint = member.likely_cause_of_silence();
            member.log.warn(&format!(
                "has not answered for {REMINDER_TIME:?}, and is waited for until Ctrl-C; {hint}"
            ));
        }
        self.next_answer().await
    }

    /// Closes each bot's input, and returns when no process is left.
    pub async fn shut_down(mut self) {
        self.members.clear();
        while self.processes.join_next().await.is_some() {}
    }

    /// A panic in a process's task, as from a game that reads an action, goes on in the caller.
    async fn next_reply(&mut self) -> Option<Reply> {
        loop {
            tokio::select! {
                biased;
                reply = self.replies.recv() => return reply,
                Some(ended) = self.processes.join_next() => {
                    if let Err(Ok(panic)) = ended.map_err(|error| error.try_into_panic()) {
                        std::panic::resume_unwind(panic);
                    }
                }
            }
        }
    }

    fn first_to_hang(&self) -> Option<(Instant, usize)> {
        let patience = self.patience?;
        let thinking = self.members.iter().filter(|(_, member)| !member.is_hung);
        thinking.filter_map(|(seat, member)| Some((member.open?.1 + patience, *seat))).min()
    }

    fn give_up_on(&mut self, seat: usize) -> BotAnswer {
        let patience = self.patience.unwrap_or_default();
        let member = self.members.get_mut(&seat).expect("the seat came from this map");
        member.is_hung = true;
        let hint = member.likely_cause_of_silence();
        member.log.warn(&format!(
            "has not answered for {patience:?}, and misses its turns until it does; {hint}"
        ));
        BotAnswer { seat, ticket: member.newest_ticket(), answer: Answer::Missed }
    }
}

impl Member {
    fn has_answered(&self) -> bool {
        self.thinking_time.is_some()
    }

    fn likely_cause_of_silence(&self) -> String {
        let endless_loop = "is it in an endless loop?";
        if self.has_answered() {
            endless_loop.to_owned()
        } else {
            format!("{endless_loop} If not, {FLUSH_HINT}")
        }
    }

    fn ask_if_free(&mut self) {
        if self.open.is_none()
            && let Some(question) = self.held.take()
        {
            self.open = Some((question.ticket, Instant::now()));
            // The queue has room, since the last question has been answered.
            let _ = self.questions.try_send(question);
        }
    }

    fn newest_ticket(&self) -> u64 {
        let held = self.held.as_ref().map(|question| question.ticket);
        held.or(self.open.map(|(ticket, _)| ticket)).unwrap_or_default()
    }

    fn take_reply(&mut self, seat: usize, answer: Option<Answer>) -> BotAnswer {
        let newest_ticket = self.newest_ticket();
        let asked = self.open.take();
        let (Some(answer), Some((ticket, asked_at))) = (answer, asked) else {
            self.has_ended = true;
            return BotAnswer { seat, ticket: newest_ticket, answer: Answer::Missed };
        };
        self.thinking_time = Some(asked_at.elapsed());
        self.is_hung = false;
        self.ask_if_free();
        BotAnswer { seat, ticket, answer }
    }
}
