//! Plain shapes that both the page and the terminal can draw. A plug-in shows itself with them.

use serde::{Deserialize, Serialize};

/// A place in a scene, as `[x, y]`. The origin is the lower left corner, and y goes up.
pub type Place = [i64; 2];

/// A picture of one turn, seen from above. The game chooses the unit of length.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    /// The size of the field along x.
    pub width: i64,
    /// The size of the field along y.
    pub height: i64,
    /// A few words beside the score, such as `Round 2`.
    pub caption: String,
    /// Later shapes are drawn over earlier ones.
    pub shapes: Vec<Shape>,
}

/// One thing in a scene.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shape {
    /// Its outline and its place.
    pub form: Form,
    /// What it is filled with.
    pub colour: Colour,
    /// Text that is drawn at its middle.
    pub label: String,
    /// The seat whose player this is. The screen points it out to that player.
    pub seat: Option<usize>,
}

impl Shape {
    /// A filled circle.
    pub fn disc(centre: Place, radius: i64, colour: Colour) -> Self {
        Self::new(Form::Disc { centre, radius }, colour)
    }

    /// A filled rectangle, whose sides run along x and y.
    pub fn rectangle(centre: Place, width: i64, height: i64, colour: Colour) -> Self {
        Self::new(Form::Rectangle { centre, width, height }, colour)
    }

    /// A line through these points.
    pub fn path(points: Vec<Place>, thickness: i64, colour: Colour) -> Self {
        Self::new(Form::Path { points, thickness }, colour)
    }

    /// This shape, with text at its middle.
    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    /// This shape, as the player of `seat`.
    pub fn of_seat(self, seat: usize) -> Self {
        Self { seat: Some(seat), ..self }
    }

    /// Where its label goes. For a path it is the last point, if there is one.
    pub fn middle(&self) -> Option<Place> {
        match &self.form {
            Form::Disc { centre, .. } | Form::Rectangle { centre, .. } => Some(*centre),
            Form::Path { points, .. } => points.last().copied(),
        }
    }

    fn new(form: Form, colour: Colour) -> Self {
        Self { form, colour, label: String::new(), seat: None }
    }
}

crate::tagged_enum! {
    tag = "kind";
    /// The outline of a shape. [`Shape`] has a function that makes each.
    #[derive(Clone, Debug, PartialEq)]
    #[allow(missing_docs)]
    pub enum Form {
        Disc { centre: Place, radius: i64 },
        Rectangle { centre: Place, width: i64, height: i64 },
        Path { points: Vec<Place>, thickness: i64 },
    }
}

/// A colour that is easy to see on the dark field, in the page and in a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Colour {
    /// The colour that this team has on the scoreboard.
    Team(usize),
    White,
    Grey,
    Red,
    Green,
    Blue,
}

/// Something that happened, as a line of text for those who watch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Announcement {
    /// One word for programs, such as `crash`.
    pub kind: String,
    /// What people read. `{team}` in it becomes the name of `team`.
    pub text: String,
    /// The team that it is about.
    pub team: Option<usize>,
    /// Whether a replay marks this turn on its bar.
    pub highlight: bool,
}

impl Announcement {
    /// An announcement that is about no team.
    pub fn new(kind: &str, text: impl Into<String>) -> Self {
        Self { kind: kind.to_owned(), text: text.into(), team: None, highlight: false }
    }

    /// This announcement, about `team`.
    pub fn about(self, team: usize) -> Self {
        Self { team: Some(team), ..self }
    }

    /// This announcement, with a mark on a replay's bar.
    pub fn highlighted(self) -> Self {
        Self { highlight: true, ..self }
    }
}
