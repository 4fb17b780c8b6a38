//! The tabular method, for pedigrees that are deep and narrow, such as a line of sibling matings.
//!
//! Tracing each couple there costs the square of the depth. Going down the generations instead, it is
//! enough to keep the kinship among the few people who still have children to come.

use foldhash::HashMap;

use super::coefficient::Coefficient;
use super::graph::PersonId;

/// With more people than this open at once, the table costs more than it saves.
const WIDEST: usize = 200;

/// The inbreeding of each of `people`, or `None` if they are too many at once.
/// Each comes with up to two parents, who must come earlier.
pub(super) fn inbreeding(people: &[(PersonId, [Option<PersonId>; 2])]) -> Option<Vec<Coefficient>> {
    let mut children_left: HashMap<PersonId, usize> = HashMap::default();
    for parent in people.iter().flat_map(|(_, parents)| parents).flatten() {
        *children_left.entry(*parent).or_default() += 1;
    }
    let mut table = vec![[Coefficient::default(); WIDEST]; WIDEST];
    // Who has each row and column of the table.
    let mut seats: Vec<Option<PersonId>> = Vec::new();
    let mut found = Vec::with_capacity(people.len());
    for &(person, parents) in people {
        let seated = parents.map(|parent| {
            seats
                .iter()
                .position(|&seat| seat.is_some() && seat == parent)
        });
        let inbreeding = seated[0]
            .zip(seated[1])
            .map(|(father, mother)| table[father][mother])
            .unwrap_or_default();
        found.push(inbreeding);
        if children_left.contains_key(&person) {
            let own = seats
                .iter()
                .position(Option::is_none)
                .unwrap_or(seats.len());
            seats.resize(seats.len().max(own + 1), None);
            (own < WIDEST).then(|| seats[own] = Some(person))?;
            for other in (0..seats.len()).filter(|&other| other != own) {
                let shared = seated
                    .iter()
                    .flatten()
                    .fold(Coefficient::default(), |sum, &parent| {
                        sum + table[parent][other]
                    });
                table[own][other] = shared * 0.5.into();
                table[other][own] = table[own][other];
            }
            table[own][own] = (inbreeding + 1.0.into()) * 0.5.into();
        }
        for (parent, seat) in parents
            .into_iter()
            .zip(seated)
            .filter_map(|(parent, seat)| parent.zip(seat))
        {
            let left = children_left.get_mut(&parent)?;
            *left -= 1;
            seats[seat] = seats[seat].filter(|_| *left > 0);
        }
    }
    Some(found)
}
