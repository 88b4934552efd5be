//! Decides which entrant each author of an export is.

use std::collections::{HashMap, HashSet};
use std::fmt;

use botliga_bots::{Author, Exporter};
use botliga_games::text::{plain, quoted};

use crate::names::{MAX_NAME_CHARACTERS, appearance, canonical};
use crate::store::ImportedAuthor;
use crate::{Entrant, EntrantId};

/// Room in a name for an id in brackets.
const MAX_ID_CHARACTERS: usize = 20;

pub(super) struct Identity {
    pub name: String,
    /// `None` for a new one.
    pub entrant: Option<Entrant>,
    /// The last version that was imported for this entrant.
    pub imported_version: Option<u32>,
    pub remark: Option<NameRemark>,
}

/// What the organiser should know, so that nobody is merged or doubled unnoticed.
#[derive(Debug, PartialEq)]
pub(super) enum NameRemark {
    MatchedByName,
    KeptApartFrom(String),
}

pub(super) fn identify(
    authors: &[&Author],
    entrants: &[Entrant],
    imported: &[ImportedAuthor],
) -> Vec<Identity> {
    let naming = Naming::new(authors, entrants, imported);
    let mut taken: HashSet<String> = entrants.iter().map(|it| appearance(&it.name)).collect();
    let mut claimed: HashSet<EntrantId> =
        authors.iter().filter_map(|author| Some(naming.by_id(author)?.entrant)).collect();
    let identity = |author: &&Author| {
        let known = naming.by_id(author).and_then(|it| naming.entrant(it.entrant));
        let namesake = || naming.by_name(author).filter(|entrant| claimed.insert(entrant.id));
        let Some(entrant) = known.or_else(namesake) else {
            return naming.newcomer(author, &mut taken);
        };
        let own = imported.iter().filter(|it| it.entrant == entrant.id);
        Identity {
            name: entrant.name.clone(),
            entrant: Some(entrant.clone()),
            imported_version: own.map(|it| it.version).max(),
            remark: known.is_none().then_some(NameRemark::MatchedByName),
        }
    };
    authors.iter().map(identity).collect()
}

struct Naming<'a> {
    entrants: &'a [Entrant],
    imported: &'a [ImportedAuthor],
    /// By the appearance of the name in the export.
    imported_by_name: HashMap<String, Vec<&'a ImportedAuthor>>,
    entrants_by_name: HashMap<String, Vec<&'a Entrant>>,
    /// How many authors of this export have each name.
    name_counts: HashMap<String, usize>,
    is_new_moodle_assignment: bool,
}

impl<'a> Naming<'a> {
    fn new(authors: &[&Author], entrants: &'a [Entrant], imported: &'a [ImportedAuthor]) -> Self {
        let mut naming = Self {
            entrants,
            imported,
            imported_by_name: HashMap::new(),
            entrants_by_name: HashMap::new(),
            name_counts: HashMap::new(),
            is_new_moodle_assignment: false,
        };
        for earlier in imported {
            naming.imported_by_name.entry(appearance(&earlier.name)).or_default().push(earlier);
        }
        for entrant in entrants {
            naming.entrants_by_name.entry(appearance(&entrant.name)).or_default().push(entrant);
        }
        for author in authors {
            *naming.name_counts.entry(appearance(&author.name)).or_default() += 1;
        }
        // Moodle gives the same class new ids for each assignment.
        let has_known_name =
            |it: &&&Author| naming.imported_by_name.contains_key(&appearance(&it.name));
        let known_names = authors.iter().filter(has_known_name).count();
        let has_known_id = authors.iter().any(|author| naming.by_id(author).is_some());
        naming.is_new_moodle_assignment =
            !has_known_id && known_names >= 2 && known_names * 2 > authors.len();
        naming
    }

    fn by_id(&self, author: &Author) -> Option<&'a ImportedAuthor> {
        self.imported.iter().find(|it| it.id == author.id && it.exporter == author.exporter.name())
    }

    /// The one entrant whom the name can mean, unless the ids show that it is somebody else.
    fn by_name(&self, author: &Author) -> Option<&'a Entrant> {
        let key = appearance(&author.name);
        let earlier = self.imported_by_name.get(&key).map_or(&[][..], Vec::as_slice);
        let has_other_id = earlier.iter().any(|it| it.exporter == author.exporter.name());
        let ids_have_changed = author.exporter == Exporter::Moodle && self.is_new_moodle_assignment;
        let namesakes = self.entrants_by_name.get(&key).into_iter().flatten().map(|it| it.id);
        let meant: HashSet<EntrantId> =
            earlier.iter().map(|it| it.entrant).chain(namesakes).collect();
        let is_clear = self.name_counts[&key] == 1 && meant.len() == 1;
        let only =
            meant.into_iter().next().filter(|_| is_clear && (!has_other_id || ids_have_changed));
        self.entrant(only?)
    }

    fn entrant(&self, id: EntrantId) -> Option<&'a Entrant> {
        self.entrants.iter().find(|entrant| entrant.id == id)
    }

    /// Namesakes get their ids after their names.
    fn newcomer(&self, author: &Author, taken: &mut HashSet<String>) -> Identity {
        let name = shortened(&author.name, MAX_NAME_CHARACTERS - MAX_ID_CHARACTERS);
        let key = appearance(&author.name);
        let has_namesake = self.name_counts[&key] > 1 || self.imported_by_name.contains_key(&key);
        let bare = (!has_namesake && !appearance(&name).is_empty()).then(|| name.clone());
        let id = shortened(&author.id, MAX_ID_CHARACTERS - " ()".len());
        let with_id = (author.exporter != Exporter::Plain).then(|| format!("{name} ({id})"));
        let numbered = (1..).map(|number| format!("{name} ({number})"));
        let mut choices = bare.into_iter().chain(with_id).chain(numbered);
        let free = choices.find(|it| taken.insert(appearance(it))).unwrap_or_default();
        let remark = (free != name).then_some(NameRemark::KeptApartFrom(name));
        Identity { name: free.trim().to_owned(), entrant: None, imported_version: None, remark }
    }
}

fn shortened(text: &str, max_characters: usize) -> String {
    let line = canonical(&plain(text, text.len()));
    line.chars().take(max_characters).collect::<String>().trim_end().to_owned()
}

impl fmt::Display for NameRemark {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::MatchedByName => {
                out.write_str("taken to be the entrant who has this name already")
            }
            Self::KeptApartFrom(name) => {
                write!(out, "a new entrant, kept apart from anybody else called {}", quoted(name))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `earlier` and `export` are lists such as `Ada:1, Bo:2`. An entrant with no id was invited.
    fn names(earlier: &str, export: &str) -> Vec<String> {
        let pairs = |list: &str| -> Vec<(String, String)> {
            let pairs = list.split(", ").filter_map(|item| item.split_once(':'));
            pairs.map(|(name, id)| (name.to_owned(), id.to_owned())).collect()
        };
        let (mut entrants, mut imported) = (Vec::new(), Vec::new());
        for (entrant, (name, id)) in (1..).zip(pairs(earlier)) {
            let (has_token, is_retired) = (false, false);
            entrants.push(Entrant { id: entrant, name: name.clone(), has_token, is_retired });
            let name = name.split(" (").next().unwrap().to_owned();
            let author =
                ImportedAuthor { exporter: "moodle".into(), id, name, entrant, version: 1 };
            imported.extend(Some(author).filter(|it| !it.id.is_empty()));
        }
        let author = |(name, id)| Author { name, exporter: Exporter::Moodle, id };
        let authors: Vec<Author> = pairs(export).into_iter().map(author).collect();
        let identities = identify(&authors.iter().collect::<Vec<_>>(), &entrants, &imported);
        let shown =
            |it: Identity| if it.entrant.is_some() { it.name } else { format!("+{}", it.name) };
        identities.into_iter().map(shown).collect()
    }

    #[test]
    fn namesakes_stay_apart_whenever_they_come() {
        assert_eq!(names("", "Ada:1, ada:2, Bo:3"), ["+Ada (1)", "+ada (2)", "+Bo"]);
        assert_eq!(names("Ada:1", "Ada:2, Ada:1"), ["+Ada (2)", "Ada"]);
        assert_eq!(names("Ada:1, Bo:3", "Ada:2"), ["+Ada (2)"]);
    }

    #[test]
    fn an_id_outlasts_a_change_of_name() {
        assert_eq!(names("Ada:1", "Ada King:1"), ["Ada"]);
    }

    #[test]
    fn an_invited_entrant_gets_the_hand_in_unless_two_could_be_meant() {
        assert_eq!(names("ada:", "Ada:1"), ["ada"]);
        assert_eq!(names("Ada:", "Ada:1, Ada:2"), ["+Ada (1)", "+Ada (2)"]);
    }

    #[test]
    fn a_new_moodle_assignment_goes_to_the_same_entrants_where_names_are_clear() {
        let class = "Ada:1, Bo:2, Cy (3):3, Cy (4):4";
        assert_eq!(names(class, "Ada:11, Bo:12, Cy:13, Di:15"), ["Ada", "Bo", "+Cy (13)", "+Di"]);
    }
}
