//! Making a family's lines say what the database does of its couple.

use super::node::Node;
use super::version::Version;
use super::vitals::Spelling;
use crate::family::{CorrectedCouple, CoupleStatus};

const DIVORCES: &[&str] = &["DIV", "ANUL"];
const COURTSHIP: &[&str] = &["ENGA", "MARB", "MARC", "MARL", "MARS", "MARR", "DIVF"];
const DENIALS: &[&str] = &["_NMR", "_STAT", "_MSTAT", "_MARR", "_MARRIED"];

impl Node {
    /// Our own line of a family whose two partners are only known to share children.
    pub const COPARENTS: &'static str = "_COPARENTS";
    /// Our own line of a family whose one partner is both the father and the mother.
    pub const SELFED: &'static str = "_SELFED";
    /// Our own line, below a `HUSB` or a `WIFE` who may as well be the other.
    pub const ANY_ROLE: &'static str = "_ANYROLE";

    /// Two who are no couple stay in one family for their children's sake.
    pub fn correct_couple(&mut self, correction: &CorrectedCouple, spelling: Spelling) {
        self.children.retain(|line| line.tag != Node::COPARENTS);
        if correction.is_parted {
            self.children
                .retain(|line| !line.is(COURTSHIP) && !line.is(DIVORCES));
            self.children.push(Node::new(Node::COPARENTS, "Y"));
            return;
        }
        let wedding = &correction.wedding;
        let wanted = [wedding.date.as_deref(), wedding.place.as_deref()];
        let has_wedding = wanted.iter().flatten().any(|text| !text.is_empty());
        self.set_wedding(wanted, spelling);
        if has_wedding || wedding.status.is_some() {
            let is_married = has_wedding || wedding.status != Some(CoupleStatus::Unmarried);
            self.set_married(is_married, spelling.version);
        }
        if let Some(status) = wedding.status {
            self.set_divorced(status == CoupleStatus::Divorced);
        }
    }

    /// `None` leaves the date, or the place, as it is.
    fn set_wedding(&mut self, wanted: [Option<&str>; 2], spelling: Spelling) {
        let weddings = self.all(&["MARR"]).map(Node::date_and_place);
        let given = { weddings }.find(|it| *it != ["", ""]).unwrap_or_default();
        let given = [given[0].as_str(), &given[1]];
        let wanted = [0, 1].map(|part| wanted[part].unwrap_or(given[part]));
        self.correct_event(&["MARR"], given, wanted, spelling);
    }

    fn set_married(&mut self, is_married: bool, version: Version) {
        let is_denial = |line: &Node| match line.tag.as_str() {
            "MARR" => line.denies_wedding(),
            "NO" => line.value == "MARR",
            _ => line.is(DENIALS),
        };
        self.children
            .retain(|line| !is_denial(line) && (is_married || line.tag != "MARR"));
        if !is_married {
            self.children.push(match version {
                Version::Five => Node::new("_NMR", "Y"),
                Version::Seven => Node::new("NO", "MARR"),
            });
            return;
        }
        let wedding = self.first_event(&["MARR"]);
        if wedding.date_and_place() == ["", ""] {
            wedding.value = "Y".into();
        }
    }

    fn set_divorced(&mut self, is_divorced: bool) {
        if !is_divorced {
            self.children.retain(|line| !line.is(DIVORCES));
        } else if !self.as_wedding().divorced {
            self.children.push(Node::new("DIV", "Y"));
        }
    }

    fn denies_wedding(&self) -> bool {
        let family = Node::new("FAM", "").with(self.clone());
        family.as_wedding().marriage.are_denied()
    }
}
