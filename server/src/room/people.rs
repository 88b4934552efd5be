//! What a room does for people: it waits for them, tells them apart, and follows them to a new tab.

use std::time::{Duration, Instant};

use botliga_games::controls::{Control, Intent, Touch};
use botliga_games::text::{MAX_NAME_BYTES, plain};
use botliga_protocol::wire::{Coaching, Join, Notice, ServerMessage, Token, code};

use super::{Member, MemberKind, Room, RoomContext};
use crate::outbox::{Link, Peer};

/// A person who is not ready, and whose client is silent, is waited for this long.
const WAIT_FOR_THE_ABSENT: Duration = Duration::from_secs(30);
const HELD_CONTROLS: [Control; 5] =
    [Control::Forward, Control::Back, Control::Left, Control::Right, Control::Weapon];

impl Room {
    /// Whether a person here has asked the room to wait.
    pub(super) fn waits_for_people(&self) -> bool {
        self.members().any(|member| member.asks_to_wait)
    }

    /// When the last of the people is ready, or has been given up. `None` while one may still get ready.
    pub(super) fn people_ready_at(&self, now: Instant) -> Option<Instant> {
        let people = || self.members().filter(|member| member.is_person());
        people().find(|person| person.is_ready)?;
        people().filter(|person| !person.is_ready).try_fold(now, |latest, person| {
            person.is_absent(now).then(|| latest.max(person.heard_at + WAIT_FOR_THE_ABSENT))
        })
    }

    /// Ends a warm-up once its people are ready. An adapter's clients keep their time to arrive.
    pub(super) fn end_warm_up_if_ready(&mut self, context: &mut RoomContext) {
        let is_warming_up = self.play.as_ref().is_some_and(|play| play.game.state().is_warm_up());
        if is_warming_up
            && self.waits_for_people()
            && !self.has_adapted_members()
            && self.people_ready_at(context.now) == Some(context.now)
        {
            let _ = self.coach(None, Coaching::NextPeriod, context);
        }
    }

    /// `name`, or else `name 2` and so on, so that no player but `own` has it.
    pub fn unused_name(&self, name: &str, own: Option<Token>) -> String {
        let is_unused = |candidate: &String| {
            let mut others = self.members().filter(|it| !it.is_viewer() && Some(it.token) != own);
            others.all(|other| other.name != *candidate)
        };
        let stem = plain(name, MAX_NAME_BYTES - " 99".len());
        let numbered = (2..).map(|number| format!("{stem} {number}"));
        std::iter::once(name.to_owned()).chain(numbered).find(is_unused).unwrap_or_default()
    }

    /// For a person who joins again: takes the join's build, and between matches its name.
    pub fn update_person(&mut self, token: Token, link: Link, join: &Join, name: &str) {
        let name = self.unused_name(name, Some(token));
        let Some(member) = self.members.get_mut(&token) else {
            return;
        };
        let MemberKind::Person(controller) = &mut member.kind else {
            return;
        };
        if let Some(build @ Intent::Build { .. }) = &join.intent {
            controller.take(build.clone());
        }
        if member.asks_to_wait && self.play.is_none() {
            member.name = name;
        }
        // A new page knows nothing of the keys that were down, or of having been ready.
        if member.link != link && matches!(link.address, Peer::Stream(_)) {
            for control in HELD_CONTROLS {
                controller.take(Intent::Hold { control, touch: Touch::Up });
            }
            member.is_ready &= !member.asks_to_wait;
        }
    }

    /// Tells an open stream that `link` takes its session, so that it does not take it back.
    pub fn tell_replaced(&self, token: Token, link: Link, context: &mut RoomContext) {
        let is_replaced = |old: &&Member| {
            matches!(old.link.address, Peer::Stream(_))
                && old.link.address != link.address
                && old.disconnected_at.is_none()
        };
        if let Some(old) = self.member(token).filter(is_replaced) {
            let notice = Notice::new(code::REPLACED, "another connection has joined with your id");
            context.outbox.send(old.link, &ServerMessage::Error(notice));
        }
    }
}
