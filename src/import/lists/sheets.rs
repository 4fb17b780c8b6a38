//! The sheets that a teacher has saved as text.

use super::{List, whole};
use crate::formats::limits;
use crate::formats::sheet::{self, SheetFile};
use crate::import::error::Result;

pub fn read_sheets(list: &List) -> Result<SheetFile> {
    list.read(|bytes, _| {
        let mut room = limits::LIST_BYTES;
        let file = whole(bytes, &mut room)?;
        Ok(sheet::read(&mut file.lines()?)?)
    })
}
