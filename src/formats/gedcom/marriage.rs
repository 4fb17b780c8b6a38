//! Whether a family's partners married. They count as married unless the file says otherwise.

use super::line::Line;

/// What `_STAT`, `_MSTAT` or a marriage's `TYPE` calls a couple who did not marry.
const UNMARRIED: [&str; 6] = [
    "not married",
    "never married",
    "unmarried",
    "partners",
    "living together",
    "living apart together",
];

#[derive(Clone, Copy, Default)]
enum Within {
    Wedding,
    Denial,
    #[default]
    Other,
}

/// What one record, of a family or of a person, says about marrying.
#[derive(Clone, Copy, Default)]
pub struct MarriageClaims {
    denials: u32,
    weddings: u32,
    within: Within,
    /// The `MARR` that is being read is among `weddings`.
    is_counted: bool,
}

impl MarriageClaims {
    /// Takes in any line of the record.
    pub fn describe(&mut self, line: &Line) {
        let says = |word: &str| {
            line.value
                .trim_ascii()
                .eq_ignore_ascii_case(word.as_bytes())
        };
        let says_unmarried = || UNMARRIED.into_iter().any(says);
        if line.level == 1 {
            self.within = Within::Other;
        }
        match (self.within, line.level, line.tag) {
            (_, 1, b"NO") if says("MARR") => {
                self.denials += 1;
                self.within = Within::Denial;
            }
            (_, 1, b"_NMR") if !says("N") => self.denials += 1,
            (_, 1, b"MARR" | b"_MARR" | b"_MARRIED") if says("N") => self.denials += 1,
            (_, 1, b"_STAT" | b"_MSTAT") if says_unmarried() => self.denials += 1,
            (_, 1, b"MARR") => {
                self.within = Within::Wedding;
                self.is_counted = says("Y");
                self.weddings += u32::from(self.is_counted);
            }
            // A bare `MARR` may only hold notes. A date or a place says that it happened.
            (Within::Wedding, 2, b"DATE" | b"PLAC") if !self.is_counted => {
                self.is_counted = true;
                self.weddings += 1;
            }
            (Within::Wedding, 2, b"TYPE") if says_unmarried() => {
                self.weddings -= u32::from(self.is_counted);
                self.denials += 1;
                self.within = Within::Other;
            }
            // A denial with a date denies a wedding only within that period.
            (Within::Denial, 2, b"DATE") if !says("") => {
                self.denials -= 1;
                self.within = Within::Other;
            }
            _ => {}
        }
    }

    pub fn are_denied(self) -> bool {
        self.denials > 0
    }

    /// A wedding outweighs a denial, as with a couple who lived together first.
    pub fn make_a_marriage(self, has_single_partner: bool) -> bool {
        self.weddings > 0 || !(self.are_denied() || has_single_partner)
    }
}
