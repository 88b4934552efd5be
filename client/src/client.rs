//! A connection on a real socket.

use std::time::Instant;

use botliga_games::{Action, MatchResult, Observation};
use botliga_protocol::wire::{Dialect, Reply};

use crate::link::Link;
use crate::{Connection, Error, Event, Options, Turn, Welcome, random_id};

/// The most datagrams that are read ahead of a turn. A socket's buffer holds fewer.
const MAX_READ_AHEAD: usize = 4096;

/// A player or a viewer on a server. It joins by itself, joins again after a drop, and says
/// goodbye when it is dropped.
pub struct Client {
    link: Link,
    connection: Connection,
}

impl Client {
    /// Prepares to join `server`, given as `HOST:PORT`. [`Client::next_event`] does the joining.
    ///
    /// With the feature `tls`, `server` may be an `https://` address. The client then checks the
    /// server's certificate, and uses only that encrypted connection.
    pub async fn connect(server: &str, mut options: Options) -> Result<Self, Error> {
        if options.join.id.is_none() {
            options = options.id(&random_id()?);
        }
        Ok(Self {
            link: Link::open(server, options.ca_cert.as_deref()).await?,
            connection: Connection::new(options, Dialect::Binary, Instant::now()),
        })
    }

    /// Waits for the next event. Call it all the time, since it also keeps the session alive.
    /// It is safe to cancel.
    ///
    /// A bot that is slower than the server is given each seat's newest turn, and skips the others.
    pub async fn next_event(&mut self) -> Result<Event, Error> {
        loop {
            self.keep_time();
            if self.connection.is_turn_next() {
                self.read_ahead();
            }
            if let Some(event) = self.connection.poll_event() {
                return event.map_err(Error::Refused);
            }
            let deadline = self.connection.deadline().into();
            if let Ok(datagram) = tokio::time::timeout_at(deadline, self.link.receive()).await {
                self.connection.handle_datagram(Instant::now(), datagram?);
            }
        }
    }

    /// Answers a turn.
    pub fn act(&mut self, turn: &Turn, action: impl Into<Action>) {
        self.answer(turn.seat, turn.tick, Reply::Action(action.into()));
    }

    /// Says something to the room.
    pub fn say(&mut self, text: &str) {
        self.send_with(|connection| connection.say(text));
    }

    /// The server's page, which shows this player's log lines and drawings to whoever opens it.
    pub fn private_link(&self, welcome: &Welcome) -> Option<String> {
        let mut fragment = form_urlencoded::Serializer::new(String::new());
        fragment.append_pair("watch", &welcome.room).append_pair("key", welcome.key.as_ref()?);
        Some(format!("{}/#{}", self.link.page(), fragment.finish()))
    }

    /// The error that describes an [`Event::NoAnswer`].
    pub fn no_answer(&self) -> Error {
        self.link.no_answer()
    }

    /// *Unstable.* Lets `send` queue messages on the connection, and sends them.
    pub fn send_with(&mut self, send: impl FnOnce(&mut Connection)) {
        send(&mut self.connection);
        self.flush();
    }

    /// *Unstable.* Answers the observation of one seat and tick.
    pub fn answer(&mut self, seat: usize, tick: u64, reply: Reply) {
        self.send_with(|connection| connection.answer(seat, tick, reply));
    }

    /// Reads all that has arrived, so that newer turns replace those that are waiting.
    fn read_ahead(&mut self) {
        for _ in 0..MAX_READ_AHEAD {
            let Some(datagram) = self.link.receive_now() else {
                break;
            };
            self.connection.handle_datagram(Instant::now(), datagram);
        }
        self.flush();
    }

    fn keep_time(&mut self) {
        let now = Instant::now();
        if now >= self.connection.deadline() && self.connection.is_unanswered(now) {
            self.link.try_next_address();
        }
        self.connection.handle_timeout(now);
        self.flush();
    }

    fn flush(&mut self) {
        while let Some(datagram) = self.connection.poll_transmit() {
            self.link.send(datagram);
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.connection.leave();
        self.flush();
    }
}

/// Plays one match on `server`, asking `bot` for each action of each seat. It blocks.
///
/// It fails if no server answers at first. After that it joins again whenever it loses the server.
pub fn play(
    server: &str,
    options: Options,
    mut bot: impl FnMut(&Observation) -> Action,
) -> Result<MatchResult, Error> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let mut client = Client::connect(server, options).await?;
        let mut has_joined = false;
        loop {
            match client.next_event().await? {
                Event::NoAnswer if !has_joined => return Err(client.no_answer()),
                Event::Joined(_) => has_joined = true,
                Event::Turn(turn) => client.act(&turn, bot(&turn.observation)),
                Event::Ended(result) => return Ok(result),
                _ => {}
            }
        }
    })
}
