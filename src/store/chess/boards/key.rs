//! A board as the key of `boards` and `board_visits`.

use rusqlite::ToSql;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use zerocopy::big_endian::U64;
use zerocopy::{FromBytes, Immutable, IntoBytes};

use crate::chess::Board;
use crate::store::chess::packed::LEAD;

/// The 33 bytes that are stored. Keys sort as their boards do.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(super) struct BoardKey {
    lead: u8,
    squares: [U64; 4],
}

impl BoardKey {
    pub fn of(board: Board) -> BoardKey {
        BoardKey {
            lead: LEAD,
            squares: board.packed(),
        }
    }

    pub fn board(self) -> Board {
        Board::from_packed(self.squares)
    }
}

impl ToSql for BoardKey {
    fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
        self.as_bytes().to_sql(to)
    }
}

impl FromSql for BoardKey {
    fn column_result(value: ValueRef) -> FromSqlResult<BoardKey> {
        BoardKey::read_from_bytes(value.as_blob()?).map_err(|_| FromSqlError::InvalidType)
    }
}
