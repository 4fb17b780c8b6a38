//! How long work tells its front end what it is doing.

/// Hears how the work is going, and can ask for it to stop.
pub trait Progress: Send + Sync {
    /// Another process has held the database for a while.
    fn waiting(&self) {}

    /// The database is being brought to the current format.
    fn upgrading(&self) {}

    /// An import begins, and will read so many bytes from disk.
    fn importing(&self, _bytes: u64) {}

    fn reading(&self, _file: &str) {}

    fn advanced(&self, _bytes: u64) {}

    fn indexing(&self) {}

    /// The upgrade or the import is over, well or badly.
    fn finished(&self) {}

    /// Once this is true, a change stops as soon as it can and stores nothing.
    fn is_cancelled(&self) -> bool {
        false
    }
}

/// For work that nobody watches.
pub struct Unwatched;

impl Progress for Unwatched {}
