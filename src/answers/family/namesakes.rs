use crate::store::StoredPerson;

/// The people whom a name fits.
#[derive(Debug)]
pub struct Namesakes {
    pub count: usize,
    /// The first of them.
    pub listed: Vec<Namesake>,
}

#[derive(Debug)]
pub struct Namesake {
    pub who: StoredPerson,
    /// What to type for this one alone: `file:id`, with as little of the path as will do.
    pub handle: String,
}
