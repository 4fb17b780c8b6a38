//! The tabular method, for pedigrees that are deep and narrow, such as a line of sibling matings.
//!
//! Tracing each couple there costs the square of the depth. Going down the generations instead, it is
//! enough to keep the kinship among the few people who still have children to come.

use foldhash::HashMap;

use super::coefficient::Coefficient;
use crate::family::graph::PersonId;

/// With more people than this open at once, the table costs more than it saves.
const WIDEST: usize = 200;

/// A person with their known parents.
pub struct Birth {
    pub person: PersonId,
    pub parents: [Option<PersonId>; 2],
}

/// The inbreeding of each person, or `None` if too many are open at once.
/// Parents must come before their children.
pub fn inbreeding(births: &[Birth]) -> Option<Vec<Coefficient>> {
    let mut children_left: HashMap<PersonId, usize> = HashMap::default();
    for birth in births {
        for &parent in birth.parents.iter().flatten() {
            *children_left.entry(parent).or_default() += 1;
        }
    }
    let mut table = Table::new();
    let mut found = Vec::with_capacity(births.len());
    for birth in births {
        let parent_seats = birth.parents.map(|parent| table.seat_of(parent?));
        let inbreeding = match parent_seats {
            [Some(father), Some(mother)] => table.kinship[father][mother],
            _ => Coefficient::default(),
        };
        found.push(inbreeding);
        if children_left.contains_key(&birth.person) {
            let seat = table.take_seat(birth.person)?;
            table.fill_in(seat, parent_seats, inbreeding);
        }
        for (parent, seat) in birth.parents.into_iter().zip(parent_seats) {
            let (Some(parent), Some(seat)) = (parent, seat) else {
                continue;
            };
            let left = children_left.get_mut(&parent)?;
            *left -= 1;
            if *left == 0 {
                table.seats[seat] = None;
            }
        }
    }
    Some(found)
}

/// The kinship among the people who still have children to come.
struct Table {
    /// Who has each row and column.
    seats: Vec<Option<PersonId>>,
    kinship: Vec<[Coefficient; WIDEST]>,
}

impl Table {
    fn new() -> Table {
        Table {
            seats: Vec::new(),
            kinship: vec![[Coefficient::default(); WIDEST]; WIDEST],
        }
    }

    fn seat_of(&self, person: PersonId) -> Option<usize> {
        self.seats.iter().position(|&seat| seat == Some(person))
    }

    /// `None` if the table is full.
    fn take_seat(&mut self, person: PersonId) -> Option<usize> {
        if let Some(free) = self.seats.iter().position(Option::is_none) {
            self.seats[free] = Some(person);
            return Some(free);
        }
        if self.seats.len() == WIDEST {
            return None;
        }
        self.seats.push(Some(person));
        Some(self.seats.len() - 1)
    }

    /// A child's kinship with anyone else is the mean of the parents'.
    fn fill_in(&mut self, own: usize, parent_seats: [Option<usize>; 2], inbreeding: Coefficient) {
        for other in 0..self.seats.len() {
            if other == own {
                continue;
            }
            let mut of_parents = Coefficient::default();
            for &parent in parent_seats.iter().flatten() {
                of_parents = of_parents + self.kinship[parent][other];
            }
            let kinship = of_parents * 0.5.into();
            self.kinship[own][other] = kinship;
            self.kinship[other][own] = kinship;
        }
        self.kinship[own][own] = (inbreeding + 1.0.into()) * 0.5.into();
    }
}
