use rand::Rng;
use rand_pcg::Pcg32;

/// Raw PCG32 words and our own arithmetic, because rand's ranges and shuffles change between versions.
pub(super) struct PuzzleRng(Pcg32);

impl PuzzleRng {
    // A stream for each use.
    pub const PHRASES: u64 = 1;
    pub const WORDS: u64 = 2;
    pub const LESSON: u64 = 3;
    pub const PLANNED_CLUES: u64 = 4;
    /// This one is for a first version, and those after it for the others.
    pub const PLANNED_WORDS: u64 = 5;

    pub fn new(seed: u64, stream: u64) -> PuzzleRng {
        PuzzleRng(Pcg32::new(seed, stream))
    }

    pub fn roll(&mut self) -> u32 {
        self.0.next_u32()
    }

    pub fn below(&mut self, bound: usize) -> usize {
        // The word is a fraction of 2³², and picks the same fraction of `bound`.
        let word = u64::from(self.roll());
        ((word * bound as u64) >> u32::BITS) as usize
    }
}
