//! Plays the lines of the table of openings, which would take longer than most answers do.

use std::collections::BTreeMap;
use std::{fs, io};

use shakmaty::san::SanPlus;
use shakmaty::{Chess, Position, Square};

use crate::{write_out, write_slice};

const FOLDER: &str = "src/chess/openings/table";

#[derive(Default)]
struct Table {
    /// The three fields of every heading, end to end.
    text: String,
    /// Where each heading's fields start in the text, and where the last ends.
    headings: Vec<[usize; 4]>,
    /// The heading of each board and side to move. They sort as the program's do.
    positions: BTreeMap<(String, bool), usize>,
}

pub fn write_table() -> io::Result<()> {
    println!("cargo::rerun-if-changed={FOLDER}");
    let mut paths = Vec::new();
    for entry in fs::read_dir(FOLDER)? {
        paths.extend(Some(entry?.path()).filter(|path| path.extension() == Some("txt".as_ref())));
    }
    paths.sort();
    let mut table = Table::default();
    for path in paths {
        for (number, row) in (1..).zip(fs::read_to_string(&path)?.lines()) {
            let at_row = |fault| io::Error::other(format!("{}:{number}: {fault}", path.display()));
            table.add(row).map_err(at_row)?;
        }
    }

    let headings = table.headings.iter().map(|bounds| format!("{bounds:?}"));
    let positions = table.positions.iter();
    let positions =
        positions.map(|((board, white), id)| format!("named(b{board:?}, {white}, {id})"));
    write_out("opening_names.txt", &table.text)?;
    write_slice("opening_headings.rs", &Vec::from_iter(headings))?;
    write_slice("opening_positions.rs", &Vec::from_iter(positions))
}

impl Table {
    fn add(&mut self, row: &str) -> Result<(), &'static str> {
        if row.starts_with(' ') {
            self.add_line(row)
        } else {
            self.add_heading(row)
        }
    }

    fn add_heading(&mut self, row: &str) -> Result<(), &'static str> {
        let mut bounds = vec![self.text.len()];
        for field in row.split('|') {
            self.text += field.trim();
            bounds.push(self.text.len());
        }
        let bounds = bounds.try_into().or(Err("a heading has three fields"))?;
        self.headings.push(bounds);
        Ok(())
    }

    fn add_line(&mut self, moves: &str) -> Result<(), &'static str> {
        let heading = self.headings.len().checked_sub(1);
        let heading = heading.ok_or("a line needs a heading above it")?;
        let position = position_after(moves).ok_or("a move is illegal")?;
        let key = (symbols(&position), position.turn().is_white());
        match self.positions.insert(key, heading) {
            Some(_) => Err("an earlier line reaches this position"),
            None => Ok(()),
        }
    }
}

fn position_after(moves: &str) -> Option<Chess> {
    let mut position = Chess::default();
    let words = moves.split([' ', '.']);
    for word in words.filter(|word| word.starts_with(char::is_alphabetic)) {
        let written: SanPlus = word.parse().ok()?;
        position.play_unchecked(written.san.to_move(&position).ok()?);
    }
    Some(position)
}

/// The 64 squares from a8 to h1.
fn symbols(position: &Chess) -> String {
    let squares = Square::ALL.into_iter().map(Square::flip_vertical);
    let pieces = squares.map(|square| position.board().piece_at(square));
    String::from_iter(pieces.map(|piece| piece.map_or('.', |piece| piece.char())))
}
