//! `tool ajedrez`.

mod duplicates;
mod filter;
mod games;
mod history;
mod index;
mod namesakes;
mod players;
mod readings;
mod search;
mod spec;
