//! The part of a block that only searches read: each game's signature, captures and plies.

use std::ops::Range;

use zerocopy::little_endian::{U16, U64};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes};

use crate::chess::{Material, PackedTrace, Signature, Trace};
use crate::store::chess::packed::{LEAD, after_lead, records};

/// In place of the count of departed pawns, for a game that has no trace.
const UNTRACED: u8 = u8::MAX;

/// A game's 29 bytes in the column `signatures`.
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct PackedSignature {
    departed: u8,
    departures: U64,
    fewest: [u8; 16],
    /// How many of the block's `changes` are the game's, at a byte each.
    changes: U16,
    /// How many of the block's `plies` are, at two bytes each, little-endian.
    plies: U16,
}

pub(super) struct TracePacker {
    pub signatures: Vec<u8>,
    pub changes: Vec<u8>,
    pub plies: Vec<u8>,
}

impl Default for TracePacker {
    fn default() -> TracePacker {
        TracePacker {
            signatures: vec![LEAD],
            changes: vec![LEAD],
            plies: vec![LEAD],
        }
    }
}

impl TracePacker {
    /// Adds some of another's games.
    pub fn append(&mut self, other: &TracePacker, games: Range<usize>) {
        let all: &[PackedSignature] = records(after_lead(&other.signatures));
        let span = |bytes_of: fn(&PackedSignature) -> usize| {
            let before = |game| all[..game].iter().map(bytes_of).sum();
            before(games.start)..before(games.end)
        };
        let changes = span(|game| game.changes.into());
        let plies = span(|game| size_of::<U16>() * usize::from(game.plies));
        self.changes.extend(&after_lead(&other.changes)[changes]);
        self.plies.extend(&after_lead(&other.plies)[plies]);
        self.signatures.extend(all[games].as_bytes());
    }

    pub fn add(&mut self, trace: Option<&Trace>) {
        let mut packed = PackedSignature::new_zeroed();
        packed.departed = UNTRACED;
        if let Some(trace) = trace
            && let Ok(plies) = u16::try_from(trace.marked.len())
        {
            let signature = trace.signature;
            packed = PackedSignature {
                departed: signature.departed,
                departures: signature.departures.into(),
                fewest: signature.fewest.0,
                changes: U16::new(trace.changes.len() as u16),
                plies: plies.into(),
            };
            self.changes.extend(&trace.changes);
            self.plies.extend(trace.marked.as_bytes());
        }
        self.signatures.extend_from_slice(packed.as_bytes());
    }
}

/// Where a game's trace is on its block, in bytes.
#[derive(Clone, Copy)]
pub(super) struct TracePlace {
    changes: (usize, usize),
    plies: (usize, usize),
}

impl TracePlace {
    pub fn in_blobs<'a>(self, changes: &'a [u8], plies: &'a [u8]) -> Option<PackedTrace<'a>> {
        Some(PackedTrace {
            changes: changes.get(self.changes.0..self.changes.1)?,
            plies: plies.get(self.plies.0..self.plies.1).map(records),
        })
    }
}

/// Gives each game of a block in turn its signature and place, unless it has no trace.
pub(super) fn signatures(blob: &[u8]) -> impl Iterator<Item = Option<(Signature, TracePlace)>> {
    // The first game's bytes follow the lead.
    let mut place = TracePlace {
        changes: (0, 1),
        plies: (0, 1),
    };
    let packed: &[PackedSignature] = records(after_lead(blob));
    packed.iter().map(move |packed| {
        let signature = Signature {
            departed: Some(packed.departed).filter(|&count| count <= Signature::PAWNS)?,
            departures: packed.departures.get(),
            fewest: Material(packed.fewest),
        };
        let following = |(_, end), bytes: usize| (end, end + bytes);
        place = TracePlace {
            changes: following(place.changes, packed.changes.into()),
            plies: following(place.plies, size_of::<U16>() * usize::from(packed.plies)),
        };
        Some((signature, place))
    })
}
