//! A game with legal moves from the usual start, in the form that searches go through.

use shakmaty::Color;
use zerocopy::little_endian::U16;

use super::signature::{Departures, Signature};
use crate::chess::board::mailbox::Mailbox;
use crate::chess::board::material::Material;
use crate::chess::board::ply::Ply;
use crate::chess::board::position::is_checkmate;
use crate::chess::game::mainline::{Damaged, Mainline};

/// The bit that a ply has to spare marks a capture or a promotion, so that scores are counted with no replay.
const MARK_BIT: u32 = 15;
/// More than the thirty captures and sixteen promotions that a game can have.
const MOST_CHANGES: usize = 64;

pub struct Trace {
    /// The plies as they are stored, with their marks.
    pub marked: Vec<U16>,
    /// Each capture or promotion, as [`Material::apply`] takes it.
    pub changes: Vec<u8>,
    pub signature: Signature,
    pub is_mate: bool,
}

/// A game's [`Trace`], as far as it has been read from where it is stored.
#[derive(Clone, Copy)]
pub struct PackedTrace<'a> {
    pub changes: &'a [u8],
    pub plies: Option<&'a [U16]>,
}

impl Trace {
    /// `None` if the game starts elsewhere, or follows no legal moves.
    pub fn of(mainline: &Mainline) -> Result<Option<Trace>, Damaged> {
        if !mainline.is_usual() {
            return Ok(None);
        }
        let mut mailbox = Mailbox::INITIAL;
        let mut pawns = Departures::default();
        let mut marked = Vec::with_capacity(mainline.most_plies());
        // Captures can't be foreseen, so every ply is noted, and the next overwrites a quiet one.
        let mut changes = [Material::NO_CHANGE; MOST_CHANGES];
        let mut count = 0;
        // One loop does it all, since each move has to wait for the last anyway.
        mainline.each_ply(|ply| {
            let change = mailbox.play(ply);
            let is_eventful = change != Material::NO_CHANGE;
            changes[count % MOST_CHANGES] = change;
            count += usize::from(is_eventful);
            marked.push(U16::new(ply.bits() | u16::from(is_eventful) << MARK_BIT));
            pawns.note(ply);
        })?;
        let changes = changes.get(..count).ok_or(Damaged)?.to_vec();
        let mover = Color::from_white(marked.len().is_multiple_of(2));
        let passed = unmarked(&marked).next_back().and_then(Ply::square_between);
        Ok(Some(Trace {
            signature: Signature::of(&pawns, &changes),
            is_mate: is_checkmate(&mailbox.board(), mover, passed),
            marked,
            changes,
        }))
    }

    pub fn plies(&self) -> impl Iterator<Item = Ply> {
        unmarked(&self.marked)
    }
}

pub(super) fn unmarked(plies: &[U16]) -> impl DoubleEndedIterator<Item = Ply> {
    let bits = plies.iter().map(|marked| marked.get() & !(1 << MARK_BIT));
    bits.map(Ply::from_bits)
}

/// Shows `visit` the number of each marked ply, from 1.
pub(super) fn each_marked(plies: &[U16], mut visit: impl FnMut(u32)) {
    const WORD: usize = u64::BITS as usize;
    // The marks are gathered into words, since a branch on each would often be guessed wrong.
    for (first, some) in (1..).step_by(WORD).zip(plies.chunks(WORD)) {
        let gather = |marks: u64, ply: &U16| marks << 1 | u64::from(ply.get() >> MARK_BIT);
        let mut marks = some.iter().rev().fold(0, gather);
        while marks != 0 {
            visit(first + marks.trailing_zeros());
            marks &= marks - 1;
        }
    }
}
