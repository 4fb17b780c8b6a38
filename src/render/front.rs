//! Where a message will be read.

/// A remedy names options and commands in the terminal, and the page's controls on the site.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Front {
    Terminal,
    Site,
}

impl Front {
    pub fn pick<T>(self, in_terminal: T, on_site: T) -> T {
        match self {
            Front::Terminal => in_terminal,
            Front::Site => on_site,
        }
    }
}
