//! What engines have made of positions.

use rusqlite::Row;

use crate::chess::{BestMove, BoardQuery, Effort, Evaluation, Ply, Verdict};
use crate::store::{Result, Store, parsed, sql_count, text};

const TABLES: [&str; 2] = ["evaluations", "best_moves"];

/// Reads `centipawns, mate, moves, engine, nodes, prevails`.
fn verdict(row: &Row) -> rusqlite::Result<Verdict> {
    let evaluation = match row.get(1)? {
        Some(moves) => Evaluation::Mate(moves),
        None => Evaluation::Pawns(row.get::<_, f64>(0)? / 100.0),
    };
    let moves = text(row, 2)?.split(' ');
    Ok(Verdict {
        evaluation,
        line: moves
            .map_while(|uci| Ply::from_uci(uci.as_bytes()))
            .collect(),
        effort: Effort {
            engine: text(row, 3)?.into(),
            nodes: row.get(4)?,
        },
        prevails: row.get(5)?,
    })
}

impl Store {
    /// Counting stops there, since the table may be huge.
    pub fn verdicts_up_to(&self, most: usize) -> Result<usize> {
        let sql = "SELECT count(*) FROM (SELECT 1 FROM evaluations LIMIT ?)";
        Ok(self.count(sql, [sql_count(most)])? as usize)
    }

    pub fn verdict(&self, position: &BoardQuery) -> Result<Option<Verdict>> {
        let sql = "SELECT centipawns, mate, moves, engine, nodes, prevails
                   FROM evaluations WHERE position = ?";
        self.first(sql, [position.fen()], verdict)
    }

    pub fn verdicts(&self) -> Result<Vec<(BoardQuery, Verdict)>> {
        let sql = "SELECT centipawns, mate, moves, engine, nodes, prevails, position
                   FROM evaluations";
        self.all(sql, [], |row| {
            Ok((parsed(row, 6, |fen| fen.parse().ok())?, verdict(row)?))
        })
    }

    pub fn best_move(&self, position: &BoardQuery) -> Result<Option<BestMove>> {
        let sql = "SELECT centipawns, mate, moves, engine, nodes, 0, margin
                   FROM best_moves WHERE position = ?";
        self.first(sql, [position.fen()], |row| {
            Ok(BestMove {
                verdict: verdict(row)?,
                margin: row.get(6)?,
            })
        })
    }

    /// It never takes the place of one that had more effort, and never stops one from prevailing.
    pub fn save_verdict(&self, position: &BoardQuery, verdict: &Verdict) -> Result<()> {
        let sql = "INSERT INTO evaluations VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
                   ON CONFLICT DO UPDATE
                   SET centipawns = ?2, mate = ?3, moves = ?4, engine = ?5, nodes = ?6,
                       prevails = prevails OR ?7
                   WHERE nodes <= ?6";
        self.save(sql, position, verdict, verdict.prevails)
    }

    pub fn save_best_move(&self, position: &BoardQuery, best: &BestMove) -> Result<()> {
        let sql = "INSERT INTO best_moves VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
                   ON CONFLICT DO UPDATE
                   SET centipawns = ?2, mate = ?3, moves = ?4, engine = ?5, nodes = ?6, margin = ?7
                   WHERE nodes <= ?6";
        self.save(sql, position, &best.verdict, best.margin)
    }

    fn save(
        &self,
        sql: &str,
        position: &BoardQuery,
        verdict: &Verdict,
        last_column: impl rusqlite::ToSql,
    ) -> Result<()> {
        let (centipawns, mate) = match verdict.evaluation {
            Evaluation::Pawns(pawns) => (Some((pawns * 100.0).round() as i64), None),
            Evaluation::Mate(moves) => (None, Some(moves)),
        };
        let moves = Vec::from_iter(verdict.line.iter().map(|ply| ply.uci())).join(" ");
        let Effort { engine, nodes } = &verdict.effort;
        let (position, engine) = (position.fen(), engine.as_str());
        self.run(
            sql,
            (
                position,
                centipawns,
                mate,
                moves,
                engine,
                nodes,
                last_column,
            ),
        )
    }

    /// Returns how many positions had an evaluation.
    pub fn forget_verdicts(&self, positions: &[BoardQuery]) -> Result<u64> {
        let mut forgotten = 0;
        for fen in positions.iter().map(BoardQuery::fen) {
            self.run("DELETE FROM best_moves WHERE position = ?", [&fen])?;
            self.run("DELETE FROM evaluations WHERE position = ?", [&fen])?;
            forgotten += self.connection.changes();
        }
        Ok(forgotten)
    }

    /// The positions that are in either table.
    pub fn analysed_positions(&self) -> Result<Vec<BoardQuery>> {
        let sql = TABLES.map(|table| format!("SELECT position FROM {table}"));
        self.all(&sql.join(" UNION "), [], |row| {
            parsed(row, 0, |fen| fen.parse().ok())
        })
    }
}
