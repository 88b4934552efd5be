//! Lets a bot play on a server: `botliga bot`.

use std::sync::Arc;
use std::time::Duration;

use botliga_games::{Answer, HouseBot};
use botliga_protocol::notes::Note;
use botliga_protocol::wire::{Reply, Welcome};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;

use crate::{Bot, BotAnswer, BotProcesses, Journal, Notes, with_warnings_in};
use botliga_client::{Client, Error, Event, Turn};

/// A burst of printing beyond this is shown here, and is not sent to the server.
const MAX_UNSENT_NOTES: usize = 256;

pub struct BotClient {
    pub client: Client,
    bot: Bot,
    patience: Option<Duration>,
    notes: Notes,
    journal: Journal,
    /// Log lines and drawings that wait to be sent to the server.
    entries: mpsc::Receiver<(u64, Note)>,
    session: Option<Welcome>,
    /// The processes of one match, with its number.
    processes: Option<(u32, BotProcesses)>,
    shutdown: Option<JoinHandle<()>>,
}

impl BotClient {
    /// A bot that is silent for `patience` on one observation is no longer waited for.
    pub fn new(client: Client, bot: Bot, patience: Option<Duration>, notes: Notes) -> Self {
        let (sender, entries) = mpsc::channel(MAX_UNSENT_NOTES);
        let journal: Journal = Arc::new(move |tick, note| drop(sender.try_send((tick, note))));
        Self {
            client,
            bot,
            patience,
            notes,
            journal,
            entries,
            session: None,
            processes: None,
            shutdown: None,
        }
    }

    /// Plays on until something happens that is not a turn.
    pub async fn next_event(&mut self) -> Result<Event, Error> {
        loop {
            tokio::select! {
                biased;
                // Notes are sent first, since the server takes none after a match's last answer.
                Some((tick, note)) = self.entries.recv() => {
                    self.client.send_with(|connection| connection.send_note(tick, note));
                }
                answer = next_answer(&mut self.processes) => self.forward(answer),
                event = self.client.next_event() => match event? {
                    Event::Turn(turn) => self.play(&turn)?,
                    other => {
                        self.follow(&other);
                        return Ok(other);
                    }
                },
            }
        }
    }

    /// Gives up the seats, and returns when no bot process is left.
    pub async fn leave(mut self) {
        self.shut_down_processes();
        drop(self.client);
        if let Some(shutdown) = self.shutdown {
            let _ = shutdown.await;
        }
    }

    /// Ends the processes in the background, so that a slow exit does not hold up the client.
    fn shut_down_processes(&mut self) {
        if let Some((_, processes)) = self.processes.take() {
            self.shutdown = Some(tokio::spawn(processes.shut_down()));
        }
    }

    fn follow(&mut self, event: &Event) {
        match event {
            Event::Joined(welcome) if self.session.as_ref() != Some(welcome) => {
                self.session = Some(welcome.clone());
                self.shut_down_processes();
            }
            Event::Ended(_) => self.shut_down_processes(),
            _ => {}
        }
    }

    fn play(&mut self, turn: &Turn) -> Result<(), Error> {
        let game = turn.observation.game();
        if self.processes.as_ref().is_some_and(|(number, _)| *number != turn.match_number) {
            self.shut_down_processes();
        }
        match &self.bot {
            Bot::House(name) => {
                let bot = HouseBot::named(game, name).ok_or_else(|| {
                    let advice = "choose its game with --game";
                    std::io::Error::other(format!(
                        "this room's {game} has no house bot {name}; {advice}"
                    ))
                })?;
                self.client.act(turn, bot.act(&turn.observation));
            }
            Bot::Program(program) => {
                let (_, processes) = match &mut self.processes {
                    Some(processes) => processes,
                    None => {
                        let notes = with_warnings_in(self.journal.clone(), self.notes.clone());
                        let mut processes = BotProcesses::new(game, self.patience, notes)
                            .with_journal(Some(self.journal.clone()));
                        for &seat in self.session.iter().flat_map(|welcome| &welcome.seats) {
                            processes.spawn(seat, program)?;
                        }
                        self.processes.insert((turn.match_number, processes))
                    }
                };
                if !processes.offer(turn.seat, turn.tick, &turn.observation) {
                    self.client.answer(turn.seat, turn.tick, Reply::Pass);
                }
            }
        }
        Ok(())
    }

    fn forward(&mut self, BotAnswer { seat, ticket, answer }: BotAnswer) {
        let reply = match answer {
            Answer::OnTime(action) | Answer::Late(action) => Reply::Action(action),
            Answer::Invalid => Reply::Invalid,
            Answer::Missed | Answer::Vacant => Reply::Pass,
        };
        self.client.answer(seat, ticket, reply);
    }
}

async fn next_answer(processes: &mut Option<(u32, BotProcesses)>) -> BotAnswer {
    match processes {
        Some((_, processes)) => processes.next_answer().await,
        None => std::future::pending().await,
    }
}
