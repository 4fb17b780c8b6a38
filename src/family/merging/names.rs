//! Names as lists of numbered words, and how much it says that two of them agree.

use std::ops::Range;

use foldhash::HashMap;

use super::Bits;
use crate::family::person::Sex;
use crate::family::spelling::{
    is_a_number, is_a_typo, is_placeholder, sound, usual_form, usual_given_name, words,
};

/// A small tree can't show which words are rare, so it counts as if it had so many more people.
const UNSEEN_PEOPLE: f32 = 300.0;
/// So many of those would bear each of the [`COMMONEST`] words.
const UNSEEN_BEARERS: u32 = 14;
const COMMONEST: &str = "María José Juan Antonio Manuel Francisco Pedro Ana Isabel Josefa Carmen \
    Guillermo Jorge Tomás Jaime García Fernández González Rodríguez López Martínez Sánchez Pérez \
    Gómez Martín Jiménez Hernández Ruiz Díaz Smith Jones Brown Williams";
const RAREST: Bits = 12.0;
/// A word with a typo, or cut short, says this share of what the whole word would.
const NEAR_SHARE: f32 = 0.7;
const SHORTEST_ABBREVIATION: usize = 3;

// What it says that each name has a word that the other lacks.
const OTHER_NUMERAL: Bits = -6.0;
const OTHER_SECOND_WORD: Bits = -3.5;
const OTHER_LATER_WORD: Bits = -1.5;

pub(super) type WordId = u32;
/// Shared by all the forms of one name.
pub(super) type Root = u32;
/// Where a name's words are in the [`Vocabulary`].
pub(super) type Name = Range<u32>;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// A given name whose forms are known.
    Given,
    Placeholder,
    Number,
    Other,
}

struct Word {
    sound: String,
    /// The number of its own sound, and that of its usual form's.
    own: Root,
    root: Root,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GivenName {
    Same,
    /// It has a typo, or is the other's second name.
    Near,
    /// Both records have the same word for having no name.
    BothUnnamed,
    Unknown,
    Other,
}

#[derive(Clone, Copy)]
pub struct NameMatch {
    pub given: GivenName,
    /// Every word of each is in the other.
    pub is_same: bool,
    /// For the first word that they share, if it is a given name.
    pub(super) first: Bits,
    /// For further given names and for numerals, which tell siblings apart.
    pub(super) further: Bits,
    pub(super) surnames: Bits,
    /// It is negative if each has a word that the other lacks.
    pub(super) clash: Bits,
}

impl NameMatch {
    /// The given names differ, or the numerals do.
    pub fn is_another(&self) -> bool {
        self.given == GivenName::Other || self.clash <= OTHER_NUMERAL
    }
}

#[derive(Default)]
pub(super) struct Vocabulary {
    /// For men and those of unknown sex, and for women.
    ids: [HashMap<String, WordId>; 2],
    roots: HashMap<String, Root>,
    words: Vec<Word>,
    /// The words of all the names, end to end.
    names: Vec<WordId>,
    /// By root.
    rarities: Vec<Bits>,
}

impl Vocabulary {
    pub fn add(&mut self, name: &str, sex: Option<Sex>) -> Name {
        let start = self.names.len() as u32;
        for word in words(name) {
            let id = self.word_id(word, sex);
            self.names.push(id);
        }
        start..self.names.len() as u32
    }

    fn word_id(&mut self, word: String, sex: Option<Sex>) -> WordId {
        let of_sex = usize::from(sex == Some(Sex::Female));
        if let Some(&id) = self.ids[of_sex].get(&word) {
            return id;
        }
        let sound = sound(word.clone());
        let kind = match usual_given_name(&sound, sex) {
            _ if is_placeholder(&word) => Kind::Placeholder,
            _ if is_a_number(&word) => Kind::Number,
            Some(_) => Kind::Given,
            None => Kind::Other,
        };
        let (own, root) = (self.root(&sound), self.root(usual_form(&sound, sex)));
        let id = self.words.len() as WordId;
        self.words.push(Word {
            sound,
            own,
            root,
            kind,
        });
        self.ids[of_sex].insert(word, id);
        id
    }

    fn root(&mut self, sound: &str) -> Root {
        let next = self.roots.len() as Root;
        *self.roots.entry(sound.to_owned()).or_insert(next)
    }

    /// Works out how rare each word is, once all the names of so many people are in.
    pub fn count(&mut self, people: usize) {
        let commonest = words(COMMONEST).into_iter();
        let commonest: Vec<Root> = commonest.map(|word| self.root(&sound(word))).collect();
        // The two records that are being compared are among the bearers.
        let mut bearers = vec![2; self.roots.len()];
        for root in commonest {
            bearers[root as usize] += UNSEEN_BEARERS;
        }
        for &word in &self.names {
            bearers[self.words[word as usize].root as usize] += 1;
        }
        let rarity = |bearers: u32| ((people as f32 + UNSEEN_PEOPLE) / bearers as f32).log2();
        self.rarities = Vec::from_iter(bearers.into_iter().map(|it| rarity(it).clamp(1.0, RAREST)));
    }

    fn words_of(&self, name: &Name) -> &[WordId] {
        &self.names[name.start as usize..name.end as usize]
    }

    fn word(&self, id: WordId) -> &Word {
        &self.words[id as usize]
    }

    pub fn roots_of(&self, name: &Name) -> impl Iterator<Item = Root> + Clone {
        self.words_of(name).iter().map(|&id| self.word(id).root)
    }

    /// The words of `known` count for nothing, since a relative's name has already been weighed with them.
    pub fn compare(&self, [one, other]: [&Name; 2], known: &Name) -> NameMatch {
        let (x, y) = (self.words_of(one), self.words_of(other));
        let pairing = self.pair(x, y);
        let given = self.given_name([x, y], &pairing);
        let mut found = NameMatch {
            given,
            is_same: x.len() == y.len() && pairing.exact.count_ones() as usize == x.len(),
            first: 0.0,
            further: 0.0,
            surnames: 0.0,
            clash: self.clash([x, y], &pairing),
        };
        let has_given = matches!(given, GivenName::Same | GivenName::Near);
        for (place, &id) in x.iter().enumerate() {
            let Some(partner) = pairing.partners[place].map(usize::from) else {
                continue;
            };
            let word = self.word(id);
            if word.kind == Kind::Placeholder || self.roots_of(known).any(|it| it == word.root) {
                continue;
            }
            let mut bits = self.rarity(word).min(self.rarity(self.word(y[partner])));
            if pairing.exact & (1 << place) == 0 {
                bits *= NEAR_SHARE;
            }
            match word.kind {
                _ if has_given && place.min(partner) == 0 && found.first == 0.0 => {
                    found.first = bits;
                }
                Kind::Given | Kind::Number if given != GivenName::Other => found.further += bits,
                _ => found.surnames += bits,
            }
        }
        found
    }

    fn rarity(&self, word: &Word) -> Bits {
        // An initial fits one name in a dozen, however few records have it.
        const INITIAL: Bits = 2.5;
        let rarity = self.rarities[word.root as usize];
        match word.sound.len() {
            1 => rarity.min(INITIAL),
            _ => rarity,
        }
    }

    /// Each word of `x` takes an equal one of `y` or, failing that, a near one.
    fn pair(&self, x: &[WordId], y: &[WordId]) -> Pairing {
        let mut pairing = Pairing::default();
        for is_exact in [true, false] {
            for (place, &id) in x.iter().enumerate() {
                if pairing.partners[place].is_some() {
                    continue;
                }
                let word = self.word(id);
                let fits = |&partner: &usize| {
                    let other = self.word(y[partner]);
                    match is_exact {
                        true => word.root == other.root || word.own == other.own,
                        false => word.is_near(other, place + partner == 0),
                    }
                };
                let mut free = (0..y.len()).filter(|partner| pairing.taken & (1 << partner) == 0);
                if let Some(partner) = free.find(fits) {
                    pairing.partners[place] = Some(partner as u8);
                    pairing.taken |= 1 << partner;
                    pairing.exact |= u16::from(is_exact) << place;
                }
            }
        }
        pairing
    }

    fn given_name(&self, [x, y]: [&[WordId]; 2], pairing: &Pairing) -> GivenName {
        let (Some(&one), Some(&other)) = (x.first(), y.first()) else {
            return GivenName::Unknown;
        };
        let kinds = [one, other].map(|id| self.word(id).kind);
        let are_found = [pairing.partners[0].is_some(), pairing.taken & 1 == 1];
        let is_second_name = |side: usize| are_found[side] && kinds[side] == Kind::Given;
        match pairing.partners[0] {
            Some(0) if kinds[0] == Kind::Placeholder => GivenName::BothUnnamed,
            _ if kinds.contains(&Kind::Placeholder) => GivenName::Unknown,
            Some(0) if pairing.exact & 1 == 1 => GivenName::Same,
            Some(0) => GivenName::Near,
            _ if is_second_name(0) || is_second_name(1) => GivenName::Near,
            // One of the records may have only the surnames.
            _ if are_found.contains(&true) => GivenName::Unknown,
            _ => GivenName::Other,
        }
    }

    fn clash(&self, [x, y]: [&[WordId]; 2], pairing: &Pairing) -> Bits {
        let is_word = |id: WordId| self.word(id).kind != Kind::Placeholder;
        let mut of_x = (1..x.len()).filter(|&at| pairing.partners[at].is_none() && is_word(x[at]));
        let mut of_y = (1..y.len()).filter(|&at| pairing.taken & (1 << at) == 0 && is_word(y[at]));
        let is_number = |id: WordId| self.word(id).kind == Kind::Number;
        if of_x.clone().any(|at| is_number(x[at])) && of_y.clone().any(|at| is_number(y[at])) {
            return OTHER_NUMERAL;
        }
        match (of_x.next(), of_y.next()) {
            (Some(1), Some(1)) => OTHER_SECOND_WORD,
            (Some(_), Some(_)) => OTHER_LATER_WORD,
            _ => 0.0,
        }
    }
}

/// The bits of its masks are places in a name, which has fewer words than that.
#[derive(Default)]
struct Pairing {
    /// For each word of the first name, its place in the second.
    partners: [Option<u8>; u16::BITS as usize],
    /// The words of the first whose partner is equal.
    exact: u16,
    /// The words of the second that are some word's partner.
    taken: u16,
}

impl Word {
    /// Two known names are never slips for each other, as `Marta` and `María` would be.
    fn is_near(&self, other: &Word, are_first: bool) -> bool {
        match [self.kind, other.kind] {
            [Kind::Other, Kind::Other | Kind::Given] | [Kind::Given, Kind::Other] => {
                is_a_typo(&self.sound, &other.sound)
                    || (are_first && (self.abbreviates(other) || other.abbreviates(self)))
            }
            _ => false,
        }
    }

    /// `Juan` does not abbreviate `Juana`.
    fn abbreviates(&self, whole: &Word) -> bool {
        let length = self.sound.len();
        (length == 1 || length >= SHORTEST_ABBREVIATION)
            && whole.sound.len() > length + 1
            && whole.sound.starts_with(&self.sound)
    }
}
