//! What a user decides is a record, and what is in force follows from all the records in order.

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use crate::chess::Aliases;
use crate::family::{Facts, TieChange};

/// An edit's number in the list.
pub type EditId = u64;
/// Stands for a person's record, whatever becomes of its file.
pub type DescriptionId = i64;

/// What one command decided. The serialized names are stored in `edits`, and so never change.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    AddAliases {
        player: String,
        aliases: Vec<String>,
    },
    RemoveAliases {
        aliases: Vec<String>,
    },
    Join {
        records: [DescriptionId; 2],
    },
    JoinPairs {
        pairs: Vec<[DescriptionId; 2]>,
    },
    Separate {
        leaving: Vec<DescriptionId>,
        /// The joins that keep together those who were one person only through a record that leaves.
        rejoined: Vec<[DescriptionId; 2]>,
    },
    Correct(Correction),
    /// Its record is a description that no file has.
    AddPerson(Correction),
}

/// What one command said of a person.
#[derive(Serialize, Deserialize)]
pub struct Correction {
    pub record: DescriptionId,
    pub facts: Facts,
    pub ties: Vec<TieChange<DescriptionId>>,
}

impl Correction {
    pub fn records(&self) -> Vec<DescriptionId> {
        let relatives = self.ties.iter().flat_map(TieChange::people);
        relatives.chain([self.record]).collect()
    }
}

impl Edit {
    /// Those that it names.
    pub fn records(&self) -> Vec<DescriptionId> {
        match self {
            Edit::AddAliases { .. } | Edit::RemoveAliases { .. } => Vec::new(),
            Edit::Join { records } => records.to_vec(),
            Edit::JoinPairs { pairs } => pairs.as_flattened().to_vec(),
            Edit::Separate { leaving, rejoined } => [leaving, rejoined.as_flattened()].concat(),
            Edit::Correct(correction) | Edit::AddPerson(correction) => correction.records(),
        }
    }
}

pub struct ListedEdit {
    pub id: EditId,
    pub edit: Edit,
    /// In UTC, as ISO 8601 writes it.
    pub made: String,
    /// By this machine's clock, to the minute.
    pub made_locally: String,
}

#[derive(PartialEq)]
pub struct Join {
    pub edit: EditId,
    pub records: [DescriptionId; 2],
}

/// What some edits come to.
#[derive(Default)]
pub struct Decisions {
    pub aliases: Aliases,
    /// In the order in which they were made.
    pub joins: Vec<Join>,
    /// The edits that correct or add someone. What they come to depends on the files.
    pub corrections: Vec<EditId>,
    pub added: HashSet<DescriptionId>,
}

impl Decisions {
    pub fn of(edits: &[ListedEdit]) -> Decisions {
        let mut decisions = Decisions::default();
        for edit in edits {
            decisions.apply(edit);
        }
        decisions
    }

    /// Returns how many of the earlier decisions the edit builds on.
    fn apply(&mut self, listed: &ListedEdit) -> usize {
        let named = listed.edit.records();
        let added = named.iter().filter(|it| self.added.contains(it)).count();
        added + self.decide(listed)
    }

    /// Returns how many aliases or joins the edit ends.
    fn decide(&mut self, listed: &ListedEdit) -> usize {
        let join = |&records| Join {
            edit: listed.id,
            records,
        };
        match &listed.edit {
            Edit::AddAliases { player, aliases } => {
                self.aliases.add(player, aliases);
                0
            }
            Edit::RemoveAliases { aliases } => {
                let removed = aliases.iter().filter(|alias| self.aliases.remove(alias));
                removed.count()
            }
            Edit::Join { records } => {
                self.joins.push(join(records));
                0
            }
            Edit::JoinPairs { pairs } => {
                self.joins.extend(pairs.iter().map(join));
                0
            }
            Edit::Separate { leaving, rejoined } => {
                let is_ended = |it: &mut Join| it.records.iter().any(|end| leaving.contains(end));
                let ended = self.joins.extract_if(.., is_ended).count();
                self.joins.extend(rejoined.iter().map(join));
                ended
            }
            Edit::Correct(_) => {
                self.corrections.push(listed.id);
                0
            }
            Edit::AddPerson(correction) => {
                self.corrections.push(listed.id);
                self.added.insert(correction.record);
                0
            }
        }
    }
}

/// The later edits that would lose something that they build on, were this one undone.
pub fn dependents(edits: &[ListedEdit], undone: EditId) -> Vec<EditId> {
    let mut with_it = Decisions::default();
    let mut without_it = Decisions::default();
    let mut dependents = Vec::new();
    for edit in edits {
        let built_on = with_it.apply(edit);
        if edit.id != undone && without_it.apply(edit) < built_on {
            dependents.push(edit.id);
        }
    }
    dependents
}
