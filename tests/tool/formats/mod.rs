//! Each kind of file that is read.

mod gedcom;
mod json;
mod lists;
mod ordinary_files;
mod pedigrees;
mod pgn;
mod round_trips;
mod tables;
mod workbooks;
