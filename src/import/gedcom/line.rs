/// `level [@xref@] tag [value]`.
pub struct Line<'a> {
    pub number: u64,
    pub level: u8,
    /// Without its `@`s.
    pub xref: Option<&'a [u8]>,
    pub tag: &'a [u8],
    pub value: &'a [u8],
}

impl<'a> Line<'a> {
    pub fn parse(number: u64, bytes: &'a [u8]) -> Option<Line<'a>> {
        let (level, rest) = match bytes.trim_ascii_start() {
            [units @ b'0'..=b'9', b' ' | b'\t', rest @ ..] => (units - b'0', rest),
            [
                tens @ b'0'..=b'9',
                units @ b'0'..=b'9',
                b' ' | b'\t',
                rest @ ..,
            ] => ((tens - b'0') * 10 + (units - b'0'), rest),
            _ => return None,
        };
        let rest = rest.trim_ascii_start();
        let (xref, rest) = split_xref(rest).map_or((None, rest), |(xref, rest)| {
            (Some(xref), rest.trim_ascii_start())
        });
        let (tag, value) = rest.split_at(
            rest.iter()
                .take_while(|byte| !byte.is_ascii_whitespace())
                .count(),
        );
        let is_tag = !tag.is_empty()
            && tag
                .iter()
                .all(|&byte| byte.is_ascii_uppercase() || matches!(byte, b'_' | b'0'..=b'9'));
        // Only one space belongs to the tag: a `CONC` value may start with another.
        is_tag.then(|| Line {
            number,
            level,
            xref,
            tag,
            value: value.get(1..).unwrap_or_default(),
        })
    }

    pub fn pointer(&self) -> Option<&'a [u8]> {
        split_xref(self.value.trim_ascii_start()).map(|(xref, _)| xref)
    }
}

/// A line as it should have been: with plain spaces, and its tag in capitals.
pub fn mended(text: &str) -> String {
    let mut words: Vec<String> = text.split_whitespace().map(String::from).collect();
    if let Some(tag) = words.iter_mut().skip(1).find(|word| !word.starts_with('@')) {
        tag.make_ascii_uppercase();
    }
    words.join(" ")
}

fn split_xref(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let inside = text.strip_prefix(b"@")?;
    let length = inside
        .iter()
        .position(|&byte| byte == b'@')
        .filter(|&length| length > 0)?;
    Some((&inside[..length], &inside[length + 1..]))
}
