//! All that a game tells the index.

use zerocopy::little_endian::U16;

use super::trace::{each_marked, unmarked};
use crate::chess::board::material::Material;
use crate::chess::game::mainline::{Damaged, Mainline};
use crate::chess::game::replay::{Turn, replay_down_to};

pub struct GameDigest<'a> {
    course: Course<'a>,
    /// The boards in order, by their scores. There is at least one stretch.
    pub stretches: Vec<Stretch>,
    pub last_material: Material,
}

enum Course<'a> {
    Traced(&'a [U16]),
    Untraced(&'a Mainline),
}

/// Boards in a row that share a score.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub score: i32,
    pub boards: u32,
}

impl<'a> GameDigest<'a> {
    pub fn replaying(mainline: &'a Mainline) -> Result<Self, Damaged> {
        let mut stretches: Vec<Stretch> = Vec::new();
        let last = mainline.replay(|Turn { score, .. }| match stretches.last_mut() {
            Some(stretch) if stretch.score == score => stretch.boards += 1,
            _ => stretches.push(Stretch { score, boards: 1 }),
        })?;
        Ok(GameDigest {
            course: Course::Untraced(mainline),
            stretches,
            last_material: Material::of(&last.board),
        })
    }

    /// From the stored parts of a [`Trace`](super::trace::Trace).
    pub fn traced(plies: &'a [U16], changes: &[u8]) -> Self {
        let mut stretches = Vec::with_capacity(changes.len() + 1);
        let mut changes = changes.iter().copied();
        let (mut material, mut score, mut start) = (Material::INITIAL, 0, 0);
        each_marked(plies, |played| {
            let boards = played - std::mem::replace(&mut start, played);
            stretches.push(Stretch { score, boards });
            let change = changes.next().unwrap_or(Material::NO_CHANGE);
            score += Material::change_in_score(change);
            material.apply(change);
        });
        let boards = plies.len() as u32 + 1 - start;
        stretches.push(Stretch { score, boards });
        GameDigest {
            course: Course::Traced(plies),
            stretches,
            last_material: material,
        }
    }

    pub fn boards(&self) -> u64 {
        let counts = self.stretches.iter().map(|stretch| stretch.boards);
        counts.map(u64::from).sum()
    }

    /// Visits the boards that have so many pieces or more.
    pub fn each_turn(
        &self,
        fewest_pieces: u32,
        mut visit: impl FnMut(&Turn),
    ) -> Result<(), Damaged> {
        match &self.course {
            Course::Traced(plies) => replay_down_to(fewest_pieces, unmarked(plies), visit),
            Course::Untraced(mainline) => {
                mainline.replay(|turn| {
                    if turn.board.pieces() >= fewest_pieces {
                        visit(&turn);
                    }
                })?;
            }
        }
        Ok(())
    }
}
