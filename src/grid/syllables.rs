//! Spanish syllables, by rule.

use super::letters::{shown_letters, without_accent};

/// Whether a character can stand between two syllables in a word list.
pub fn is_syllable_break(c: char) -> bool {
    matches!(c, '-' | '‐' | '‑' | '–' | '—' | '·' | '•' | '/' | '.' | ' ')
}

/// The syllables of a word, in lower case.
pub fn syllabify(word: &str) -> Vec<String> {
    let mut syllables = Vec::new();
    for part in word.split(is_syllable_break) {
        let letters: Vec<char> = shown_letters(part).collect();
        let mut start = 0;
        for cut in cuts(&letters) {
            syllables.push(letters[start..cut].iter().collect());
            start = cut;
        }
        if !letters.is_empty() {
            syllables.push(letters[start..].iter().collect());
        }
    }
    syllables
}

/// Where each syllable but the first begins.
fn cuts(letters: &[char]) -> Vec<usize> {
    let vowels: Vec<usize> = (0..letters.len())
        .filter(|&at| sounds_as_vowel(letters, at))
        .collect();
    let mut cuts = Vec::new();
    let mut has_strong = vowels.first().is_some_and(|&at| is_strong(letters[at]));
    for pair in vowels.windows(2) {
        let left = pair[0];
        let right = pair[1];
        if let Some(cut) = cut_between(letters, left, right, has_strong) {
            cuts.push(cut);
            has_strong = false;
        }
        has_strong |= is_strong(letters[right]);
    }
    cuts
}

/// Where a new syllable begins between the vowels at `left` and `right`, if one does.
fn cut_between(
    letters: &[char],
    left: usize,
    right: usize,
    syllable_has_strong: bool,
) -> Option<usize> {
    let hiatus = is_hiatus(letters[left], letters[right], syllable_has_strong);
    match letters[left + 1..right] {
        [] if hiatus => Some(right),
        [] => None,
        // An h does not part a diphthong (ahu-mar), unless it opens one (ca-ca-hue-te).
        ['h'] if !hiatus && closes_diphthong(letters, right) => None,
        [.., first, second] if is_onset(first, second) => Some(right - 2),
        _ => Some(right - 1),
    }
}

/// A weak vowel with no vowel after it.
fn closes_diphthong(letters: &[char], at: usize) -> bool {
    let vowel_follows = at + 1 < letters.len() && sounds_as_vowel(letters, at + 1);
    !is_strong(letters[at]) && !vowel_follows
}

fn is_vowel(letter: char) -> bool {
    matches!(without_accent(letter), 'a' | 'e' | 'i' | 'o' | 'u')
}

fn sounds_as_vowel(letters: &[char], at: usize) -> bool {
    match letters[at] {
        'y' => !letters.get(at + 1).copied().is_some_and(is_vowel),
        letter => is_vowel(letter),
    }
}

fn is_strong(vowel: char) -> bool {
    !matches!(vowel, 'i' | 'u' | 'ü' | 'y')
}

fn is_hiatus(left: char, right: char, syllable_has_strong: bool) -> bool {
    without_accent(left) == without_accent(right) || (syllable_has_strong && is_strong(right))
}

/// Two consonants that start a syllable together. `tl` does in America, where the game comes from.
fn is_onset(first: char, second: char) -> bool {
    match second {
        'r' => "bcdfgkprt".contains(first),
        'l' => "bcfgklpt".contains(first),
        'h' => first == 'c',
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn follows_the_spanish_rules() {
        let words = "e-va-po-rar ca-te-go-rí-a a-é-re-o buey ciu-dad a-ve-ri-guáis pa-ís ins-truc-ción \
                     ca-rro ca-lle an-cho que-so pin-güi-no ahu-mar bú-ho al-co-hol ca-ca-hue-te \
                     re-yes a-tle-ta chi-i-ta cons-truí-a";
        for expected in words.split_whitespace() {
            assert_eq!(syllabify(&expected.replace('-', "")).join("-"), expected);
        }
    }

    #[test]
    fn keeps_the_parts_of_a_compound_apart() {
        assert_eq!(syllabify("Buenos Aires"), ["bue", "nos", "ai", "res"]);
    }
}
