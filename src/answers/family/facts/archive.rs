//! Finding records among the kept lines of the GEDCOMs.

use std::cell::RefCell;
use std::rc::Rc;

use compact_str::CompactString;
use foldhash::HashMap;

use crate::answers::{DatabaseError, Result};
use crate::family::PersonId;
use crate::formats::gedcom::kept::{KeptBlock, Node, RecordText, Version};
use crate::store::{KeptFile, SourceId, Store};

/// Each takes about a third of a megabyte.
const MOST_UNPACKED: usize = 512;

pub const PARTNERS: &[&str] = &["HUSB", "WIFE"];

/// It keeps the blocks that it has unpacked, so one should serve a whole answer.
pub struct Archive<'a> {
    pub store: &'a Store,
    pub files: Vec<KeptFile>,
    unpacked: RefCell<HashMap<(SourceId, u32), Rc<KeptBlock>>>,
}

impl<'a> Archive<'a> {
    pub fn open(store: &'a Store) -> Result<Archive<'a>> {
        Ok(Archive {
            store,
            files: store.kept_files()?,
            unpacked: RefCell::default(),
        })
    }

    /// A table has none, and neither has a GEDCOM that an earlier release imported.
    pub fn has_lines(&self, source: SourceId) -> bool {
        self.files.iter().any(|file| file.source == source)
    }

    /// With its text escaped in one way, whatever its version.
    fn read(&self, source: SourceId, record: RecordText) -> Node {
        let mut node = record.node();
        let is_seven = |file: &KeptFile| Version::of(&file.version) == Version::Seven;
        if self
            .files
            .iter()
            .any(|file| file.source == source && is_seven(file))
        {
            node.escape_as_five();
        }
        node
    }

    pub fn block(&self, source: SourceId, number: u32) -> Result<Rc<KeptBlock>> {
        let mut unpacked = self.unpacked.borrow_mut();
        if let Some(block) = unpacked.get(&(source, number)) {
            return Ok(Rc::clone(block));
        }
        if unpacked.len() == MOST_UNPACKED {
            unpacked.clear();
        }
        let block = KeptBlock::unpack(&self.store.kept_block(source, number)?);
        let block = Rc::new(block.map_err(|_| DatabaseError::Unexpected("gedcom_blocks".into()))?);
        unpacked.insert((source, number), Rc::clone(&block));
        Ok(block)
    }

    /// The first record with this id and one of these tags.
    pub fn record(&self, source: SourceId, id: &str, tags: &[&str]) -> Result<Option<Node>> {
        for number in self.store.blocks_naming(source, id)? {
            let block = self.block(source, number)?;
            let mut records = block.records_with(&format!("@{id}@"));
            records.extend(RecordText::line_in(id).and_then(|line| block.record_at(line)));
            for record in records {
                let head = record.head();
                if record.id(&head) == id && head.is(tags) {
                    return Ok(Some(self.read(source, record)));
                }
            }
        }
        Ok(None)
    }

    /// The families in which a person is a partner, whether their record or the family's says so.
    pub fn families(&self, source: SourceId, person: &Node) -> Result<Vec<Node>> {
        let mut families: Vec<Node> = Vec::new();
        for id in person.pointers(&["FAMS"]) {
            if families.iter().all(|known| known.xref != id) {
                families.extend(self.record(source, id, &["FAM"])?);
            }
        }
        for number in self.store.blocks_naming(source, &person.xref)? {
            let block = self.block(source, number)?;
            for record in block.records_with(&format!("@{}@", person.xref)) {
                let head = record.head();
                let is_known = |known: &Node| known.xref == head.xref && !head.xref.is_empty();
                if head.tag != "FAM" || families.iter().any(is_known) {
                    continue;
                }
                let family = self.read(source, record);
                if family.pointers(PARTNERS).any(|id| id == person.xref) {
                    families.push(family);
                }
            }
        }
        Ok(families)
    }

    /// Goes through the records of some blocks of a file, each with the id that the reader gave it.
    /// Only those that have `text` somewhere are taken apart.
    pub fn each_record(
        &self,
        source: SourceId,
        blocks: impl IntoIterator<Item = u32>,
        text: &str,
        mut visit: impl FnMut(CompactString, Node) -> Result<()>,
    ) -> Result<()> {
        for number in blocks {
            for record in self.block(source, number)?.records_with(text) {
                let node = record.node();
                visit(record.id(&node), node)?;
            }
        }
        Ok(())
    }

    /// The stored record with an id of a file.
    pub fn record_id(&self, source: SourceId, xref: &str) -> Result<Option<PersonId>> {
        let mut found = self.store.records_called(xref)?.into_iter();
        let record = found.find(|it| it.source == source && it.person.xref == xref);
        Ok(record.map(|it| it.id))
    }
}
