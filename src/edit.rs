//! What a user decides is a record, and what is in force follows from all the records in order.

use serde::{Deserialize, Serialize};

use crate::chess::Aliases;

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
}

impl Edit {
    /// Those that it names.
    pub fn records(&self) -> Vec<DescriptionId> {
        match self {
            Edit::AddAliases { .. } | Edit::RemoveAliases { .. } => Vec::new(),
            Edit::Join { records } => records.to_vec(),
            Edit::JoinPairs { pairs } => pairs.as_flattened().to_vec(),
            Edit::Separate { leaving, rejoined } => [leaving, rejoined.as_flattened()].concat(),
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
