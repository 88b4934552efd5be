//! Each game's analysis.

mod classic;
mod football;
mod football_mistakes;
mod plugin;
mod rumble;
mod rumble_mistakes;
mod soccer;

use botliga_games::{GameKind, HouseBot};

use super::{Listing, Report, ReportError, Request, Sides, make};

type ReportMaker =
    fn(&Request, Listing, Sides, &mut dyn FnMut(usize, usize)) -> Result<Report, ReportError>;

/// The list of analyses. A game that has none of its own gets the one for plug-ins.
pub(super) fn report_maker(game: GameKind) -> ReportMaker {
    match game {
        GameKind::Soccer => make::<soccer::Soccer>,
        GameKind::Rumble => make::<rumble::Rumble>,
        GameKind::Classic => make::<classic::Classic>,
        _ => make::<plugin::Plugin>,
    }
}

fn house_bot(game: GameKind, name: &str) -> HouseBot {
    HouseBot::named(game, name).expect("the coach is one of the game's house bots")
}
