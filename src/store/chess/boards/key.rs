//! A board as the key of `boards` and `board_visits`.

use rusqlite::ToSql;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};

use crate::chess::Board;

/// A zero byte, so that the sqlite3 shell prints no raw bytes, and then the packed squares.
/// Keys sort as their boards do.
#[derive(Clone, Copy)]
pub(super) struct BoardKey([u8; 33]);

impl BoardKey {
    pub fn of(board: Board) -> BoardKey {
        let mut key = [0; 33];
        key[1..].copy_from_slice(&board.packed());
        BoardKey(key)
    }

    pub fn board(self) -> Board {
        let [_zero, packed @ ..] = self.0;
        Board::from_packed(&packed)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}

impl ToSql for BoardKey {
    fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
        self.bytes().to_sql(to)
    }
}

impl FromSql for BoardKey {
    fn column_result(value: ValueRef) -> FromSqlResult<BoardKey> {
        let bytes = value.as_blob()?.try_into();
        bytes.map(BoardKey).map_err(|_| FromSqlError::InvalidType)
    }
}
