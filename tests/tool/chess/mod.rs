//! `tool ajedrez`.

mod filter;
mod games;
mod history;
mod index;
mod players;
mod readings;
mod search;
mod spec;
