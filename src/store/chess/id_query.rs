//! Selecting many ids. Gathered inside SQLite, they come in a third of the time that a row for each takes.

use rusqlite::functions::{Aggregate, Context, FunctionFlags};
use rusqlite::{Connection, Params};

use super::ids::set_of;
use super::packed::records;
use crate::store::{Result, Store};

/// The aggregate `packed_ids`, which gives them end to end.
struct PackedIds;

impl Aggregate<Vec<u8>, Option<Vec<u8>>> for PackedIds {
    fn init(&self, _: &mut Context) -> rusqlite::Result<Vec<u8>> {
        Ok(Vec::new())
    }

    fn step(&self, call: &mut Context, packed: &mut Vec<u8>) -> rusqlite::Result<()> {
        packed.extend_from_slice(&call.get::<u32>(0)?.to_le_bytes());
        Ok(())
    }

    fn finalize(
        &self,
        _: &mut Context,
        packed: Option<Vec<u8>>,
    ) -> rusqlite::Result<Option<Vec<u8>>> {
        Ok(packed)
    }
}

pub fn define_packed_ids(connection: &Connection) -> Result<()> {
    let flags = FunctionFlags::SQLITE_DIRECTONLY;
    Ok(connection.create_aggregate_function("packed_ids", 1, flags, PackedIds)?)
}

impl Store {
    /// The set that a query's column `id` gives.
    pub(super) fn select_ids(&self, sql: &str, params: impl Params) -> Result<Vec<u32>> {
        let sql = format!("SELECT packed_ids(id) FROM ({sql})");
        let packed: Vec<u8> = self.value(&sql, params)?.unwrap_or_default();
        let ids = records(&packed).iter().copied().map(u32::from_le_bytes);
        Ok(set_of(ids.collect()))
    }
}
