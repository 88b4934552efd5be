//! Jobs and entries in the shapes in which they travel. An entry travels once for all of its jobs.

use std::collections::BTreeMap;
use std::sync::Arc;

use botliga_games::NEWEST_RULES;
use botliga_league::{Entry, Job, LeagueError, Rules, Side};
use serde::{Deserialize, Serialize};

/// A house bot's name, or files.
pub type Parcel = (Option<String>, BTreeMap<String, Vec<u8>>);
/// By digest.
pub type Parcels = BTreeMap<String, Parcel>;

#[derive(Serialize, Deserialize)]
struct Order {
    rules_version: u32,
    rules: Rules,
    seed: u64,
    turn_limit: Option<u32>,
    names: Vec<String>,
    /// Each side's digest.
    entries: Vec<String>,
}

/// Returns the job as JSON, and adds its entries to `parcels`.
pub fn pack(job: &Job, parcels: &mut Parcels) -> String {
    for Side { entry, .. } in &job.sides {
        let parcel = || (entry.house_bot().map(String::from), entry.files().clone());
        parcels.entry(entry.digest().to_owned()).or_insert_with(parcel);
    }
    let order = Order {
        rules_version: job.rules.setup.rules_version(),
        rules: job.rules.clone(),
        seed: job.seed,
        turn_limit: job.turn_limit,
        names: job.sides.iter().map(|side| side.name.clone()).collect(),
        entries: job.sides.iter().map(|side| side.entry.digest().to_owned()).collect(),
    };
    serde_json::json!(order).to_string()
}

/// `parcels` has one for each side.
pub fn unpack(order: &str, parcels: Vec<Parcel>) -> Result<Job, LeagueError> {
    let Order { rules_version, rules, seed, turn_limit, names, .. } =
        serde_json::from_str(order).map_err(std::io::Error::from)?;
    let game = rules.setup.game;
    if rules_version > NEWEST_RULES {
        return Err(LeagueError::Host(format!(
            "it has version {NEWEST_RULES} of the rules of {game}, and the match needs \
             {rules_version}"
        )));
    }
    let side = |(name, (house_bot, files)): (String, Parcel)| {
        let entry = match house_bot {
            Some(house_bot) => Entry::house(game, &house_bot)?,
            None => Entry::from_files(files)?,
        };
        Ok(Side { name, entry: Arc::new(entry) })
    };
    let sides = names.into_iter().zip(parcels).map(side).collect::<Result<_, LeagueError>>()?;
    Ok(Job { rules, seed, sides, turn_limit })
}
