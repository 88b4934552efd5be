//! An entrant plays another, in matches that count nowhere.

use axum::Json;
use axum::body::Body;
use serde::Deserialize;

use super::searching::describe_all;
use super::uploads::{Arrival, Ticket, play_trial};
use super::{Answer, Hosted, Query};
use crate::visitor::Visitor;

#[derive(Deserialize)]
pub(super) struct Challenge {
    /// An entrant's name.
    rival: String,
}

/// With no files in the body, the version that plays meets the rival's in a stored pair.
/// With files, they play one trial against it.
pub(super) async fn challenge(
    Hosted(host): Hosted,
    Query(Challenge { rival }): Query<Challenge>,
    visitor: Visitor,
    body: Body,
) -> Answer {
    visitor.as_entrant()?;
    // A slip in the name should cost none of the entrant's challenges.
    let (rival, player) = host
        .ask(move |_, league| {
            let rival = league.entrant_named(&rival)?;
            league.player_of(&rival).map(|player| (rival, player)).map_err(Into::into)
        })
        .await?;
    let ticket = Ticket::take(&host, &visitor, &host.upload_queue.challenges)?;
    let play = move |arrival: Arrival| {
        let Arrival { host, league, entrant, .. } = arrival;
        if arrival.upload.is_empty() {
            describe_all(league, &league.challenge([entrant, &rival], &host.lasting_executor)?)
        } else {
            play_trial(arrival, league.side_of(&player)?)
        }
    };
    ticket.serve(body, play).await.map(Json)
}
