use std::str::FromStr;

use shakmaty::{Color, Role};

use crate::text::{name_key, quoted};

/// A piece of one colour, as its symbol on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece(u8);

impl Piece {
    pub fn all() -> impl Iterator<Item = Piece> {
        b"KQRBNPkqrbnp".iter().copied().map(Piece)
    }

    pub fn king(color: Color) -> Piece {
        Piece(color.fold_wb(b'K', b'k'))
    }

    pub fn symbol(self) -> char {
        char::from(self.0)
    }

    pub fn byte(self) -> u8 {
        self.0
    }

    /// Such as `dama blanca`.
    pub fn name(self) -> String {
        let (noun, ending) = match Role::from_char(self.symbol()) {
            Some(Role::King) => ("rey", 'o'),
            Some(Role::Queen) => ("dama", 'a'),
            Some(Role::Rook) => ("torre", 'a'),
            Some(Role::Bishop) => ("alfil", 'o'),
            Some(Role::Knight) => ("caballo", 'o'),
            _ => ("peón", 'o'),
        };
        let is_white = self.symbol().is_ascii_uppercase();
        let color = if is_white { "blanc" } else { "negr" };
        format!("{noun} {color}{ending}")
    }

    fn is_called(self, text: &str) -> bool {
        text.as_bytes() == [self.byte()] || stem(text) == stem(&self.name())
    }
}

/// Drops the last letter, so that the colour need not agree in gender.
fn stem(name: &str) -> String {
    let key = name_key(name).replace("reina", "dama");
    key.trim_end_matches(['o', 'a']).to_owned()
}

impl FromStr for Piece {
    type Err = String;

    fn from_str(text: &str) -> Result<Piece, String> {
        let found = Piece::all().find(|piece| piece.is_called(text));
        found.ok_or_else(|| {
            format!(
                "{} no es una pieza: escriba K, Q, R, B, N o P \
                 (en minúscula para las negras), o \"dama blanca\"",
                quoted(text)
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_are_named_by_symbol_or_in_spanish() {
        assert_eq!("Reina Negra".parse(), Ok(Piece(b'q')));
        assert_eq!("peon blanco".parse(), Ok(Piece(b'P')));
        assert!("dama".parse::<Piece>().is_err());
    }
}
