//! The two languages that pieces are named in. `R` is a rook in one and the king in the other.

use shakmaty::Role;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Letters {
    #[default]
    Spanish,
    English,
}

impl Letters {
    pub(super) const ROLES: [Role; 5] = [
        Role::King,
        Role::Queen,
        Role::Rook,
        Role::Bishop,
        Role::Knight,
    ];

    /// The letter of each of [`Letters::ROLES`].
    pub const fn initials(self) -> [u8; 5] {
        match self {
            Letters::Spanish => *b"RDTAC",
            Letters::English => *b"KQRBN",
        }
    }

    pub fn other(self) -> Letters {
        match self {
            Letters::Spanish => Letters::English,
            Letters::English => Letters::Spanish,
        }
    }

    /// The piece that a letter of either case names. Pawns have none.
    pub fn role_of(self, letter: u8) -> Option<Role> {
        Some(Self::ROLES[self.place_of(letter.to_ascii_uppercase())?])
    }

    /// Moves in English SAN, as this language writes them.
    pub fn spell(self, san: &str) -> String {
        let translated = |c: char| {
            let place = Letters::English.place_of(u8::try_from(c).ok()?)?;
            Some(char::from(self.initials()[place]))
        };
        san.chars().map(|c| translated(c).unwrap_or(c)).collect()
    }

    /// The language of a move whose piece has a letter that the other language lacks.
    pub fn shown_by(written: &[u8]) -> Option<Letters> {
        let capital = *written.iter().find(|byte| byte.is_ascii_uppercase())?;
        let has_it = |letters: Letters| letters.place_of(capital).is_some();
        [Letters::Spanish, Letters::English]
            .into_iter()
            .find(|&letters| has_it(letters) && !has_it(letters.other()))
    }

    fn place_of(self, capital: u8) -> Option<usize> {
        self.initials().iter().position(|&known| known == capital)
    }
}
