//! The line with which a bot answers an observation.

use botliga_games::{Answer, GameKind, json};
use botliga_protocol::notes::{self, Drawing};

pub(crate) const MAX_LINE_BYTES: usize = 64 * 1024;

/// What a bot's line holds.
pub struct AnswerLine {
    pub answer: Answer,
    pub drawing: Drawing,
    /// What its author should know, such as why the answer is invalid.
    pub warnings: Vec<String>,
}

impl AnswerLine {
    pub fn read(line: &str, game: GameKind) -> Self {
        let (mut drawing, mut warnings) = (Drawing::default(), Vec::new());
        let action = match json::parse(line) {
            Ok(json) if json.get("simulate").is_some() => {
                Err("`simulate` must be the only field of its line".to_owned())
            }
            Ok(json) => {
                drawing = notes::read_drawing(&json, &mut warnings);
                game.read_action(&json, &mut warnings).map_err(|error| error.to_string())
            }
            Err(_) if line.len() >= MAX_LINE_BYTES => {
                Err(format!("its line is longer than the limit of {} KB", MAX_LINE_BYTES / 1024))
            }
            Err(_) if line.starts_with("{'") => {
                Err("JSON needs double quotes; in Python, print `json.dumps(action)`".to_owned())
            }
            Err(_) if line.trim_end() == "{" => Err("an action must be all on one line".to_owned()),
            Err(error) => Err(error.without_position()),
        };
        let answer = action.map(Answer::OnTime).unwrap_or_else(|problem| {
            warnings.push(format!("invalid action: {problem}"));
            Answer::Invalid
        });
        Self { answer, drawing, warnings }
    }
}
