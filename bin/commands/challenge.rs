//! `botliga challenge`.

use std::io::{self, Write};

use botliga_games::text::{plain, score_line};
use botliga_web::Upload;
use serde_json::Value;

use super::bot_argument::read_entry;
use crate::league_client::{EntrantFlags, LeagueClient, MAX_LINE_BYTES};

/// Play another entrant of a server's league, in matches that change no rating
#[derive(clap::Args)]
#[command(after_help = "Example: botliga challenge bob --server lab:7777 --token 9ab1…")]
pub struct Arguments {
    /// The entrant to play
    rival: String,
    /// Play this bot once, without entering it [default: your entered bot, on each side]
    bot: Option<String>,
    #[command(flatten)]
    entrant: EntrantFlags,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let league = self.entrant.connect("not played")?;
        let path = format!("challenges?{}", serde_urlencoded::to_string([("rival", &self.rival)])?);
        let lines = match &self.bot {
            Some(bot) => {
                let upload = Upload::of(&read_entry(bot, league.game()?)?);
                trial_lines(&league, &league.post(&path, &upload)?)?
            }
            None => {
                let found: Value = league.post(&path, &Upload::default())?;
                list(&found["matches"])
                    .map(|played| match_line(&league, played, &found["names"]))
                    .collect()
            }
        };
        let mut output = io::stdout().lock();
        Ok(lines.iter().try_for_each(|line| writeln!(output, "{}", plain(line, MAX_LINE_BYTES)))?)
    }
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn trial_lines(league: &LeagueClient, trial: &Value) -> anyhow::Result<Vec<String>> {
    let result: botliga_games::MatchResult = serde_json::from_value(trial["result"].clone())?;
    let forfeits =
        [&trial["forfeit"], &trial["rivals_forfeit"]].into_iter().flat_map(Value::as_str);
    let mut lines = vec![format!("{result}  {}", replay_link(league, &trial["recording"]))];
    lines.extend(forfeits.flat_map(str::lines).map(String::from));
    Ok(lines)
}

fn match_line(league: &LeagueClient, played: &Value, names: &Value) -> String {
    let name = |side: &Value| {
        let entrant = &names[side["entrant"].to_string()];
        entrant.as_str().or(side["house_bot"].as_str()).unwrap_or_default().to_owned()
    };
    let sides = || list(&played["sides"]);
    let teams: Vec<String> = sides().map(name).collect();
    let score: Vec<i64> = sides().filter_map(|side| side["score"].as_i64()).collect();
    let mut outcome: Vec<String> = sides()
        .filter_map(|side| Some(format!("{} {}", name(side), side["forfeit"].as_str()?)))
        .collect();
    let winner = played["winner"].as_u64().and_then(|side| teams.get(side as usize));
    outcome.push(winner.map_or("nobody wins".to_owned(), |winner| format!("{winner} wins")));
    let (teams, link) = (teams.join(" v "), replay_link(league, &played["replay"]));
    format!("{teams}: {}, {}  {link}", score_line(&score), outcome.join(", "))
}

fn replay_link(league: &LeagueClient, name: &Value) -> String {
    name.as_str().map(|name| format!("{}/#replay={name}", league.page)).unwrap_or_default()
}
