//! The real program on real files, one module a feature.

mod appending;
mod breeding;
mod chess_filter;
mod chess_games;
mod chess_history;
mod chess_index;
mod chess_players;
mod chess_search;
mod chess_spec;
mod docs;
mod excel;
#[cfg(unix)]
mod export;
mod faults;
mod gedcom;
mod genealogy;
mod grid_files;
mod grid_handouts;
mod grid_lesson;
mod grid_making;
mod grid_play;
#[cfg(target_os = "linux")]
mod grid_terminal;
mod import;
mod inert_text;
mod joins;
mod json;
mod kinship;
mod limits;
#[cfg(target_os = "linux")]
mod memory;
mod moves;
#[cfg(unix)]
mod namesakes;
mod ordinary_files;
mod packing;
mod pdf_text;
mod pgn;
mod reimport;
mod released;
mod round_trips;
mod server;
mod support;
mod tables;
mod told;
mod usage;
mod web;
mod workbooks;
