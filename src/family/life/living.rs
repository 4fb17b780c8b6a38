//! Who may be alive. Someone is, unless they have a death or a burial, or dates prove that they were
//! born over 110 years ago.

use std::time::{SystemTime, UNIX_EPOCH};

use crate::family::date::years_later;
use crate::family::graph::{Edge, Graph, PersonId};
use crate::family::period::{Period, days_in};
use crate::family::person::{Person, Sex};

pub const OLDEST_LIVING: i32 = 110;

// What a relative's date proves, in years.
const YOUNGEST_PARENT: i32 = 12;
const OLDEST_MOTHER: i32 = 60;
const OLDEST_FATHER: i32 = 90;
const WIDEST_COUPLE: i32 = 80;
/// A child may be born after the father's death.
const PREGNANCY: i32 = 1;

/// Each round takes a proof up and down any number of generations, and through one couple. Each step
/// down loosens it by decades, so that more rounds prove next to nothing.
const ROUNDS: usize = 3;
const UNIX_EPOCH_DAY: i32 = 719_163;

/// The number of today's day, as dates count them.
pub fn today() -> i32 {
    let elapsed = SystemTime::now().duration_since(UNIX_EPOCH);
    let days = elapsed.unwrap_or_default().as_secs() / (24 * 60 * 60);
    UNIX_EPOCH_DAY + days as i32
}

#[derive(Clone, Copy)]
struct Life {
    birth: Period,
    /// The last day on which the person may have died.
    died_by: i32,
    is_dead: bool,
    is_woman: bool,
}

const UNKNOWN: Life = Life {
    birth: Period::UNKNOWN,
    died_by: Period::UNKNOWN.last,
    is_dead: false,
    is_woman: false,
};

impl Life {
    fn oldest_as_parent(self) -> i32 {
        days_in(if self.is_woman {
            OLDEST_MOTHER
        } else {
            OLDEST_FATHER
        })
    }
}

/// What the dates of a tree say about when each person was born.
pub struct Lifetimes {
    today: i32,
    /// Whoever was born before this day is not alive.
    threshold: i32,
    lives: Vec<Life>,
    couples: Vec<[PersonId; 2]>,
}

impl Lifetimes {
    pub fn on(today: i32) -> Lifetimes {
        Lifetimes {
            today,
            threshold: years_later(today, -OLDEST_LIVING),
            lives: Vec::new(),
            couples: Vec::new(),
        }
    }

    fn life(&mut self, person: PersonId) -> &mut Life {
        let index = person as usize;
        if self.lives.len() <= index {
            self.lives.resize(index + 1, UNKNOWN);
        }
        &mut self.lives[index]
    }

    /// Each record of a joined person may be added: if they disagree, the later birth raises a doubt.
    pub fn add(&mut self, id: PersonId, person: &Person) {
        let born = Period::of(&person.born);
        let died_by = Period::of(&person.died)
            .last
            .min(Period::of(person.buried()).last);
        let is_possible = born.first <= self.today;
        let life = self.life(id);
        life.is_dead |= person.is_dead() && !denies_death(&person.died);
        life.is_woman |= person.sex == Some(Sex::Female);
        life.died_by = life.died_by.min(died_by);
        life.birth.last = life.birth.last.min(born.last).min(died_by);
        if is_possible {
            life.birth.first = life.birth.first.max(born.first);
        }
        self.add_event(id, Period::of(person.baptized()));
    }

    /// A second version of a birth proves nothing, but may raise a doubt.
    pub fn add_other_birth(&mut self, id: PersonId, born: Period) {
        if born.first <= self.today {
            let birth = &mut self.life(id).birth;
            birth.first = birth.first.max(born.first);
        }
    }

    /// Something that the person did, or that was done to them, once they were born.
    pub fn add_event(&mut self, id: PersonId, when: Period) {
        let birth = &mut self.life(id).birth;
        birth.last = birth.last.min(when.last);
    }

    pub fn add_couple(&mut self, couple: [PersonId; 2], wedding: Period) {
        for partner in couple {
            self.add_event(partner, wedding);
        }
        self.couples.push(couple);
    }

    pub fn living(mut self, graph: &Graph) -> Living {
        self.life(graph.size() as PersonId);
        let order = graph.oldest_first();
        let edges = order.iter().flat_map(|&child| graph.edges_up(child));
        let edges: Vec<Edge> = edges.collect();
        self.raise_doubts(&edges);
        for _ in 0..ROUNDS {
            edges.iter().rev().for_each(|&edge| self.bound_parent(edge));
            for [one, other] in self.couples.clone() {
                self.bound_partner(one, other);
                self.bound_partner(other, one);
            }
            edges.iter().for_each(|&edge| self.bound_child(edge));
        }
        let is_gone = |life: &Life| life.is_dead || life.birth.last < self.threshold;
        Living(self.lives.iter().map(|life| !is_gone(life)).collect())
    }

    /// A mistyped century must not give away someone whom other dates show to be young.
    fn raise_doubts(&mut self, oldest_first: &[Edge]) {
        for edge in oldest_first {
            let earliest = self.life(edge.parent).birth.first;
            let birth = &mut self.life(edge.child).birth;
            birth.first = birth.first.max(earliest);
        }
        for edge in oldest_first.iter().rev().filter(|edge| !edge.adoptive) {
            let earliest = self.life(edge.child).birth.first;
            let parent = self.life(edge.parent);
            parent.birth.first = parent.birth.first.max(earliest - parent.oldest_as_parent());
        }
        for Life { birth, .. } in &mut self.lives {
            if birth.first >= self.threshold && birth.last < birth.first {
                birth.last = Period::UNKNOWN.last;
            }
        }
    }

    fn bound_parent(&mut self, edge: Edge) {
        let gap = if edge.adoptive {
            0
        } else {
            365 * YOUNGEST_PARENT
        };
        let latest = self.life(edge.child).birth.last - gap;
        self.bound(edge.parent, latest);
    }

    fn bound_partner(&mut self, known: PersonId, partner: PersonId) {
        let known = *self.life(known);
        self.bound(
            partner,
            known.died_by.min(known.birth.last + days_in(WIDEST_COUPLE)),
        );
    }

    fn bound_child(&mut self, edge: Edge) {
        let parent = *self.life(edge.parent);
        let oldest = if edge.adoptive {
            days_in(OLDEST_FATHER)
        } else {
            parent.oldest_as_parent()
        };
        let by_death = parent.died_by + days_in(PREGNANCY);
        self.bound(edge.child, by_death.min(parent.birth.last + oldest));
    }

    /// Takes it that someone was born by a day, unless other dates make that doubtful.
    fn bound(&mut self, person: PersonId, latest: i32) {
        let threshold = self.threshold;
        let birth = &mut self.life(person).birth;
        if birth.first < threshold || birth.first <= latest {
            birth.last = birth.last.min(latest);
        }
    }
}

/// Whether each person is taken to be alive.
pub struct Living(Vec<bool>);

impl Living {
    pub fn includes(&self, person: PersonId) -> bool {
        self.0.get(person as usize) != Some(&false)
    }
}

/// Some programs write such a word in the place of the date of a death that has not happened.
fn denies_death(date: &str) -> bool {
    const WORDS: [&str; 7] = [
        "living", "alive", "private", "vivo", "viva", "vive", "privado",
    ];
    let word = date.trim_matches(|c: char| !c.is_alphanumeric());
    WORDS.iter().any(|denial| word.eq_ignore_ascii_case(denial))
}
