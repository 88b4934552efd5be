//! `botliga league bracket`.

use std::io::{self, Write};

use botliga_games::text::score_line;
use botliga_league::{Bracket, Decider, EntrantId, Tie};

use super::columns::aligned;
use super::{CupFlag, Place};

/// Print a cup's round robin and knockout
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    place: Place,
    #[command(flatten)]
    cup: CupFlag,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let bracket = self.cup.bracket(&self.place.open()?)?;
        Ok(writeln!(io::stdout(), "{}", report(&bracket))?)
    }
}

pub fn report(bracket: &Bracket) -> String {
    let name = |entrant: EntrantId| {
        let entry = bracket.entries.iter().find(|entry| entry.entrant == entrant);
        entry.map(|entry| entry.name.clone()).unwrap_or_default()
    };
    let rows = bracket.group.iter().zip(1..).map(|(row, place): (_, u32)| {
        let [place, points, won, drawn, lost] =
            [place, row.points, row.won, row.drawn, row.lost].map(|count| count.to_string());
        [
            place,
            name(row.entrant),
            points,
            won,
            drawn,
            lost,
            score_line(&[row.scored, row.conceded]),
        ]
    });
    let group = aligned([">place", "name", ">points", ">won", ">drawn", ">lost", ">score"], rows);
    let mut parts = vec![format!("Round robin\n{group}")];
    for ties in &bracket.rounds {
        let title = match ties.len() {
            1 => "Final",
            2 => "Semi-finals",
            _ => "Quarter-finals",
        };
        let lines: Vec<String> =
            ties.iter().map(|tie| tie_line(tie, tie.sides.map(name))).collect();
        parts.push(format!("{title}\n  {}", lines.join("\n  ")));
    }
    let (cup, champion) = (&bracket.cup, bracket.cup.champion.map(name).unwrap_or_default());
    let verb =
        if cup.champion.is_some() { format!("{champion} wins") } else { "Unfinished:".into() };
    parts.push(format!("{verb} cup {} (seed {})", cup.number, cup.seed));
    parts.join("\n\n")
}

fn tie_line(tie: &Tie, names: [String; 2]) -> String {
    if tie.winner.is_none() {
        return names.join(" v ");
    }
    let winner = usize::from(tie.winner == Some(tie.sides[1]));
    let order = [winner, 1 - winner];
    let wins = score_line(&order.map(|side| tie.wins[side].into()));
    let score = score_line(&order.map(|side| tie.score[side]));
    let how = match tie.decided_by {
        Some(Decider::Place) => ", by its place in the round robin",
        _ => "",
    };
    format!("{} beats {}: {wins} in wins, {score} in score{how}", names[winner], names[1 - winner])
}
