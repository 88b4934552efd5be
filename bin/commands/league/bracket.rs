//! `botliga league bracket`.

use std::io::{self, Write};

use botliga_games::text::score_line;
use botliga_league::{Bracket, CupSystem, Decider, EntrantId, GroupRow, Round, Tie};

use super::columns::aligned;
use super::{CupFlag, Place};

/// Print a cup's table and knockout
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
    let title = match bracket.cup.system {
        CupSystem::RoundRobin => "Round robin",
        CupSystem::Swiss => "Swiss rounds",
    };
    let mut parts = vec![format!("{title}\n{}", group_table(&bracket.group, name))];
    let barred = bracket.entries.iter().filter(|entry| entry.barred.is_some());
    let barred: Vec<&str> = barred.map(|entry| entry.name.as_str()).collect();
    if !barred.is_empty() {
        parts.push(format!("Barred in the warm-up: {}", barred.join(", ")));
    }
    parts.extend(bracket.rounds.iter().filter_map(|round| round_text(round, name)));
    if !bracket.final_heat.is_empty() {
        parts.push(format!("Final\n{}", group_table(&bracket.final_heat, name)));
    }
    let cup = &bracket.cup;
    let ending = match (cup.champion, cup.finished_at) {
        (Some(champion), _) => format!("{} wins", name(champion)),
        (None, Some(_)) => "Every entry was barred, so nobody has won".to_owned(),
        (None, None) => "Unfinished:".to_owned(),
    };
    parts.push(format!("{ending} cup {} (seed {})", cup.number, cup.seed));
    parts.join("\n\n")
}

/// It shows the wins and losses by forfeit only if there are any.
fn group_table(group: &[GroupRow], name: impl Fn(EntrantId) -> String) -> String {
    let has_forfeits = group.iter().any(|row| row.forfeited > 0);
    let if_forfeits = |text| if has_forfeits { text } else { String::new() };
    let rows = group.iter().zip(1..).map(|(row, place): (_, u32)| {
        let [place, points, won, drawn, lost] =
            [place, row.points, row.won, row.drawn, row.lost].map(|count| count.to_string());
        let score = score_line(&[row.scored, row.conceded]);
        let forfeits = if_forfeits(format!("won {}, lost {}", row.won_by_forfeit, row.forfeited));
        [place, name(row.entrant), points, won, drawn, lost, score, forfeits]
    });
    let forfeits = if_forfeits("by forfeit".to_owned());
    aligned([">place", "name", ">points", ">won", ">drawn", ">lost", ">score", &forfeits], rows)
}

/// `None` if nobody plays in it.
fn round_text(round: &Round, name: impl Fn(EntrantId) -> String) -> Option<String> {
    let title = match round.slots {
        1 => "Final",
        2 => "Semi-finals",
        _ => "Quarter-finals",
    };
    let ties = round.ties.iter().map(|tie| tie_line(tie, tie.sides.map(&name)));
    let byes = round.byes.iter().map(|bye| format!("{} has no opponent", name(bye.entrant)));
    let lines: Vec<String> = ties.chain(byes).collect();
    (!round.ties.is_empty()).then(|| format!("{title}\n  {}", lines.join("\n  ")))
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
        Some(Decider::Forfeits) => ", by fewer forfeits",
        Some(Decider::Place) => ", by its place in the table",
        _ => "",
    };
    format!("{} beats {}: {wins} in wins, {score} in score{how}", names[winner], names[1 - winner])
}
