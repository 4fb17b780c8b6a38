//! Weighing whether two records with like names are one person.

use super::Register;
use crate::family::graph::PersonId;
use crate::family::period::{Period, days_in};
use crate::family::spelling::{Likeness, likeness};

/// The same name and year of birth, or the same name and one relative, are just enough.
const ENOUGH: u32 = 4;
const A_RELATIVE: u32 = 2;
/// Two records of one event are seldom further apart.
const WIDEST_GAP: i32 = days_in(2);
/// A vaguer date says nothing for a match.
const VAGUEST: i32 = days_in(12);
/// A sire's thousands of children are not all compared.
const MOST_COMPARED: usize = 30;

/// How well two dates agree, with its weight.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Agreement {
    Silent = 0,
    Close = 1,
    SameYear = 2,
    SameDay = 4,
}

pub struct Evidence {
    pub name: Likeness,
    pub birth: Agreement,
    pub death: Agreement,
    /// How many of their parents are the same or have like names.
    pub parents: u32,
    pub has_like_partner: bool,
    pub has_like_child: bool,
    pub(super) score: u32,
}

impl Register {
    /// `None` if something rules it out, or too little speaks for it.
    pub(super) fn evidence(&self, a: PersonId, b: PersonId) -> Option<Evidence> {
        let [one, other] = [a, b].map(|person| self.census.life(person));
        let sexes_differ = one.sex.zip(other.sex).is_some_and(|(x, y)| x != y);
        // A child who died often left their name to the next.
        let lives_part = one.death.is_before(other.birth()) || other.death.is_before(one.birth());
        if sexes_differ || lives_part {
            return None;
        }
        let birth = agreement(one.first_date, other.first_date)?;
        let death = agreement(one.death, other.death)?;
        let name = likeness(self.name(a), self.name(b))?;

        let graph = &self.graph;
        let are_linked = graph.edge(a, b).or(graph.edge(b, a)).is_some()
            || self.partners.of(a).any(|partner| partner == b);
        if are_linked || self.parents_conflict(a, b) || self.are_two_children(a, b) {
            return None;
        }
        let parents = self.count_alike(a, graph.parents(a), || graph.parents(b));
        let has_like_partner = self.count_alike(a, self.partners.of(a), || self.partners.of(b)) > 0;
        let has_like_child = self.count_alike(a, graph.children(a), || graph.children(b)) > 0;

        let has_surname = self.name(a).contains(' ');
        let of_name = u32::from(name == Likeness::Same) + u32::from(has_surname);
        let of_dates = birth as u32 + death as u32;
        let relatives = parents.min(2) + u32::from(has_like_partner) + u32::from(has_like_child);
        // Whoever made a file meant its records to be different people.
        let in_two_files = self.files[a as usize] != self.files[b as usize];
        let score = of_name + of_dates + A_RELATIVE * relatives + u32::from(in_two_files);
        // Siblings share their parents and their surnames, so those alone say little.
        let may_be_siblings = score == of_name + A_RELATIVE * parents;
        let has_same_full_name = name == Likeness::Same && has_surname;
        let is_likely = score >= ENOUGH && (has_same_full_name || !may_be_siblings);
        is_likely.then_some(Evidence {
            name,
            birth,
            death,
            parents,
            has_like_partner,
            has_like_child,
            score,
        })
    }

    /// One file has both as children of one family, with dates that can't be the same day.
    fn are_two_children(&self, a: PersonId, b: PersonId) -> bool {
        let graph = &self.graph;
        let shared = graph.shared_parents([a, b]).count();
        let has_same_parents = graph.parents(a).eq(graph.parents(b));
        let are_of_one_family = shared > 1 || (shared == 1 && has_same_parents);
        let share_a_file = || {
            self.files_of(a)
                .any(|file| self.files_of(b).any(|it| it == file))
        };
        let [one, other] = [a, b].map(|person| {
            let life = self.census.life(person);
            let rites = self.census.rites(person);
            [life.first_date, rites.baptism, life.death, rites.burial]
        });
        let dates_differ = one.into_iter().zip(other).any(|(x, y)| x.gap(y) > 0);
        are_of_one_family && dates_differ && share_a_file()
    }

    /// Both have a father, or both a mother, and their names have no word in common.
    fn parents_conflict(&self, a: PersonId, b: PersonId) -> bool {
        let sex = |person| self.census.life(person).sex;
        let conflict = |one: PersonId, other: PersonId| {
            let [x, y] = [self.name(one), self.name(other)];
            let share_a_word = x.split(' ').any(|word| y.split(' ').any(|it| it == word));
            let are_named = !x.is_empty() && !y.is_empty();
            sex(one).is_some() && sex(one) == sex(other) && are_named && !share_a_word
        };
        let mut of_a = self.graph.birth_parents(a);
        of_a.any(|one| {
            self.graph
                .birth_parents(b)
                .any(|other| conflict(one, other))
        })
    }

    /// A relative who is called as `a` is says nothing: a name may pass from father to son for centuries.
    fn count_alike<I: Iterator<Item = PersonId>>(
        &self,
        a: PersonId,
        of_a: I,
        of_b: impl Fn() -> I,
    ) -> u32 {
        let are_alike = |one: PersonId, other: PersonId| {
            let [x, y] = [one, other].map(|person| self.census.life(person).first_date);
            let fit = || likeness(self.name(one), self.name(other)).is_some();
            let is_namesake = self.name(one) == self.name(a);
            one == other || (x.gap(y) <= WIDEST_GAP && !is_namesake && fit())
        };
        let has_like = |&one: &PersonId| {
            of_b()
                .take(MOST_COMPARED)
                .any(|other| are_alike(one, other))
        };
        of_a.take(MOST_COMPARED).filter(has_like).count() as u32
    }
}

/// `None` if they can't be of one event.
fn agreement(a: Period, b: Period) -> Option<Agreement> {
    let vagueness = a.days().max(b.days());
    Some(match a.gap(b) {
        gap if gap > WIDEST_GAP => return None,
        _ if vagueness > VAGUEST => Agreement::Silent,
        0 if vagueness == 1 => Agreement::SameDay,
        0 if vagueness <= days_in(1) => Agreement::SameYear,
        _ => Agreement::Close,
    })
}
