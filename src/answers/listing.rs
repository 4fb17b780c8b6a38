use super::error::{Error, Result};

type Sink<'a, T> = &'a mut dyn FnMut(T) -> Result<()>;
type Producer<T> = Box<dyn FnOnce(Sink<T>) -> Result<()>>;

/// An answer that may be too long for memory. Its rows are worked out as they are taken.
pub struct Listing<T>(Producer<T>);

impl<T: 'static> Listing<T> {
    pub(super) fn new(produce: impl FnOnce(Sink<T>) -> Result<()> + 'static) -> Self {
        Listing(Box::new(produce))
    }

    pub fn of(rows: impl IntoIterator<Item = T> + 'static) -> Self {
        Listing::new(|sink| rows.into_iter().try_for_each(sink))
    }

    pub fn map<U: 'static>(self, change: impl Fn(T) -> U + 'static) -> Listing<U> {
        Listing::new(move |sink| (self.0)(&mut |row| sink(change(row))))
    }

    /// For one that is known to be short.
    pub fn collect(self) -> Result<Vec<T>> {
        self.slice(0, usize::MAX)
    }

    /// Some of its rows. Those after them are not worked out.
    pub fn slice(self, offset: usize, limit: usize) -> Result<Vec<T>> {
        let mut rows = Vec::new();
        let mut skipped = 0;
        let produced = (self.0)(&mut |row| {
            if rows.len() == limit {
                return Err(Error::Cancelled);
            }
            if skipped < offset {
                skipped += 1;
            } else {
                rows.push(row);
            }
            Ok(())
        });
        if rows.len() < limit {
            produced?;
        }
        Ok(rows)
    }

    /// Stops at the first error, the listing's or the visitor's.
    pub fn try_for_each<E: From<Error>>(
        self,
        mut visit: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut visitors_error = None;
        let produced = (self.0)(&mut |row| {
            visit(row).map_err(|error| {
                visitors_error = Some(error);
                Error::Cancelled
            })
        });
        match visitors_error {
            Some(error) => Err(error),
            None => Ok(produced?),
        }
    }
}
