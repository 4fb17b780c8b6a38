//! The names and values of the fields that correct a person, which the forms and their handlers share.

/// Says that the form had a field for every fact, so that a blank one clears it.
pub const WHOLE_FORM: &str = "datos";
/// The value of a menu for what is not known.
pub const UNKNOWN: &str = "?";
/// Goes before the name of each field of a new person.
pub const NEW: &str = "nuevo-";
pub const RELATION: &str = "pariente";
pub const EXISTING: &str = "existente";
pub const UNLINK: &str = "quitar";
/// Has the number of the couple whose form was sent.
pub const COUPLE: &str = "union";

/// Those of the date, the place and the status of one of a card's couples.
pub fn of_wedding(couple: &str) -> [String; 3] {
    ["boda", "lugar-boda", "estado"].map(|option| format!("{option}-{couple}"))
}

#[derive(Clone, Copy)]
pub enum Relative {
    Father,
    Mother,
    Partner,
    Child,
}

impl Relative {
    fn word(self) -> &'static str {
        match self {
            Relative::Father => "padre",
            Relative::Mother => "madre",
            Relative::Partner => "pareja",
            Relative::Child => "hijo",
        }
    }

    /// A menu's value. The reference is that of the relative to remove, or of a new child's other parent.
    pub fn value(self, reference: &str) -> String {
        match reference {
            "" => self.word().to_owned(),
            _ => format!("{}:{reference}", self.word()),
        }
    }

    pub fn parse(value: &str) -> Option<(Relative, &str)> {
        let (word, reference) = value.split_once(':').unwrap_or((value, ""));
        let mut all = [Self::Father, Self::Mother, Self::Partner, Self::Child].into_iter();
        Some((all.find(|it| it.word() == word)?, reference))
    }
}
