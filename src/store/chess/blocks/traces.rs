//! The part of a block that only searches read: each game's signature, captures and plies.

use super::{Fields, LEAD};
use crate::chess::{Material, PackedTrace, Signature, Trace};

const SIGNATURE_BYTES: usize = 29;
/// In place of the count of departed pawns, for a game that has no trace.
const UNTRACED: u8 = u8::MAX;

pub(super) struct TracePacker {
    pub signatures: Vec<u8>,
    pub changes: Vec<u8>,
    pub plies: Vec<u8>,
}

impl TracePacker {
    pub fn new() -> TracePacker {
        TracePacker {
            signatures: vec![LEAD],
            changes: vec![LEAD],
            plies: vec![LEAD],
        }
    }

    pub fn add(&mut self, trace: Option<&Trace>) {
        let countable = trace.filter(|trace| u16::try_from(trace.plies.len()).is_ok());
        let Some(Trace {
            signature,
            changes,
            plies,
        }) = countable
        else {
            self.signatures.push(UNTRACED);
            self.signatures.extend([0; SIGNATURE_BYTES - 1]);
            return;
        };
        self.signatures.push(signature.departed);
        self.signatures.extend(signature.departures.to_le_bytes());
        self.signatures.extend(signature.fewest.0);
        self.signatures.extend((changes.len() as u16).to_le_bytes());
        self.signatures.extend((plies.len() as u16).to_le_bytes());
        self.changes.extend(changes);
        self.plies
            .extend(plies.iter().flat_map(|ply| ply.bits().to_le_bytes()));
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
            plies: plies
                .get(self.plies.0..self.plies.1)
                .map(|bytes| bytes.as_chunks().0),
        })
    }
}

/// For each game of a block in turn, unless it has no trace.
pub(super) fn signatures(packed: &[u8]) -> impl Iterator<Item = Option<(Signature, TracePlace)>> {
    let (records, _) = packed
        .get(1..)
        .unwrap_or_default()
        .as_chunks::<SIGNATURE_BYTES>();
    let mut place = TracePlace {
        changes: (0, 1),
        plies: (0, 1),
    };
    records.iter().map(move |record| {
        let mut fields = Fields(record);
        let signature = Signature {
            departed: fields
                .take()
                .map(u8::from_le_bytes)
                .filter(|&count| count <= Signature::PAWNS)?,
            departures: fields.take().map(u64::from_le_bytes)?,
            fewest: Material(fields.take()?),
        };
        let following = |(_, end), bytes: usize| (end, end + bytes);
        place = TracePlace {
            changes: following(place.changes, fields.short()?.into()),
            plies: following(place.plies, size_of::<u16>() * usize::from(fields.short()?)),
        };
        Some((signature, place))
    })
}
