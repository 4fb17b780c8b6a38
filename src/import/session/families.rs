//! What an import has to say, or to ask, about trees that bear on one another.

use super::state::Taken;
use crate::family::{HerdVerdict, PersonId};
use crate::import::error::{About, Cause, Result};
use crate::import::{Target, Warning};
use crate::store::{FamilyNews, HerdChoice, SourceId, Store};

/// The files of one call, by the source that each gives.
pub(super) struct Batch<'a> {
    store: &'a Store,
    files: Vec<(SourceId, Target)>,
}

impl<'a> Batch<'a> {
    pub fn of(store: &'a Store, taken: &[Taken]) -> Result<Self> {
        let mut files = Vec::new();
        for Taken { path, target, .. } in taken {
            files.extend(store.file(path)?.map(|file| (file.source, target.clone())));
        }
        Ok(Batch { store, files })
    }

    pub fn herd_choice(&self, is_one_herd: bool) -> HerdChoice {
        HerdChoice {
            sources: self.files.iter().map(|&(source, _)| source).collect(),
            is_one_herd,
        }
    }

    /// It fails if the evidence on whether a new table belongs to another's herd is mixed.
    pub fn warnings(&self, news: FamilyNews) -> Result<Vec<Warning>> {
        let mut warnings = Vec::from_iter(self.third_parent_warning(&news.with_third_parent)?);
        if !news.tables.is_empty() {
            for (source, line) in self.store.links_cut_between_tables()? {
                let file = self.target(source)?.shown;
                warnings.push(Warning::CycleBetweenTables { file, line });
            }
        }
        let mut placed = Vec::new();
        for pair in news.tables {
            let Some((file, other)) = self.newcomer_and_other(pair.sources, &news.arrived)? else {
                continue;
            };
            match pair.verdict {
                HerdVerdict::Mixed => {
                    let evidence = pair.evidence;
                    return Err(Cause::DoubtfulHerd { other, evidence }).about(&file);
                }
                // One notice is enough for a table that matches each of a herd's many.
                HerdVerdict::One if !placed.contains(&file.shown) => {
                    placed.push(file.shown.clone());
                    let (file, animals) = (file.shown, pair.evidence.shared);
                    warnings.push(Warning::SameHerd {
                        file,
                        other,
                        animals,
                    });
                }
                _ => {}
            }
        }
        if news.arrived.is_empty() {
            return Ok(warnings);
        }
        for (sources, names) in self.store.shared_names()? {
            if let Some((file, other)) = self.newcomer_and_other(sources, &news.arrived)? {
                let file = file.shown;
                warnings.push(Warning::SharedNames { file, other, names });
            }
        }
        Ok(warnings)
    }

    /// The later of two sources among those that have just been read, and the name of the other.
    fn newcomer_and_other(
        &self,
        [first, second]: [SourceId; 2],
        arrived: &[SourceId],
    ) -> Result<Option<(Target, String)>> {
        let (newcomer, other) = match arrived {
            _ if arrived.contains(&second) => (second, first),
            _ if arrived.contains(&first) => (first, second),
            _ => return Ok(None),
        };
        Ok(Some((self.target(newcomer)?, self.target(other)?.shown)))
    }

    /// As the user named it in this call, or else by its stored path.
    fn target(&self, source: SourceId) -> Result<Target> {
        if let Some((_, target)) = self.files.iter().find(|(known, _)| *known == source) {
            return Ok(target.clone());
        }
        let path = self.store.paths_of(source)?.into_iter().next();
        Ok(Target::called(path.unwrap_or_default()))
    }

    fn third_parent_warning(&self, children: &[PersonId]) -> Result<Option<Warning>> {
        let Some((&first, others)) = children.split_first() else {
            return Ok(None);
        };
        let child = self.store.person(first)?;
        Ok(Some(Warning::ThirdParent {
            child: child.person.label(),
            file: child.file,
            others: others.len(),
        }))
    }
}
