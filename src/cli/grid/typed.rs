//! What a player types when asked for a row.

#[derive(Debug, PartialEq, Eq)]
pub enum Typed<'a> {
    Nothing,
    /// From 1, and 0 to leave. Its word may follow on the same line.
    Row(usize, Option<&'a str>),
    Nonsense,
}

impl Typed<'_> {
    pub fn parse(line: &str) -> Typed<'_> {
        if line.is_empty() {
            return Typed::Nothing;
        }
        let word_start = line.find(|c: char| c.is_alphabetic() || c == '?');
        let (number, word) = line.split_at(word_start.unwrap_or(line.len()));
        let is_filler = |c: char| c.is_whitespace() || ".,:)-=".contains(c);
        match number.trim_end_matches(is_filler).parse() {
            Ok(number) => Typed::Row(number, word_start.map(|_| word)),
            Err(_) => Typed::Nonsense,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_may_follow_its_number() {
        for line in [
            "2 Mar Muerto",
            "2. Mar Muerto",
            "2)Mar Muerto",
            "2\tMar Muerto",
        ] {
            assert_eq!(Typed::parse(line), Typed::Row(2, Some("Mar Muerto")));
        }
        assert_eq!(Typed::parse("12 ?"), Typed::Row(12, Some("?")));
        assert_eq!(Typed::parse("12"), Typed::Row(12, None));
        for line in ["tres", "-1", "2 3", "?"] {
            assert_eq!(Typed::parse(line), Typed::Nonsense);
        }
    }
}
