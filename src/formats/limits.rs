//! Bounds on input, well above what real files hold. `docs/formats.md` lists them.

pub const MIB: usize = 1 << 20;

/// This also bounds a PGN game's text.
pub const LINE_BYTES: usize = 16 * MIB;
/// A GEDCOM record, which may embed a picture.
pub const RECORD_BYTES: usize = 64 * MIB;
pub const JSON_BYTES: usize = 128 * MIB;
/// A list of words or phrases that is given for a puzzle, unpacked.
pub const LIST_BYTES: usize = 16 * MIB;
/// A workbook once unpacked, because a sheet is held whole.
pub const WORKBOOK_BYTES: u64 = 256 * MIB as u64;
/// The window that zstd's long mode, at 28 bits, asks a reader to keep in memory.
pub const ZSTD_WINDOW_BYTES: usize = 256 * MIB;
/// The longest legal game has 17,697 plies.
pub const PLIES: usize = 20_000;
pub const TAGS: usize = 1000;
/// A game's comments, NAGs, brackets and moves in variations.
pub const ANNOTATIONS: usize = 500_000;
pub const VARIATION_DEPTH: usize = 1000;
pub const FIELDS: usize = 20_000;
/// The lines in one row of a table, where a quoted cell may hold line ends.
pub const LINES_A_ROW: usize = 100;
pub const WORD_LETTERS: usize = 40;
pub const REJECTIONS: usize = 250_000;
/// Later repairs are counted, and not listed.
pub const REPAIRS_LISTED: usize = 250_000;
/// A packed file may grow to this size, and beyond it to `PACKING_RATIO` times its own.
pub const ANY_UNPACKED_BYTES: u64 = 256 * MIB as u64;
pub const PACKING_RATIO: u64 = 100;
