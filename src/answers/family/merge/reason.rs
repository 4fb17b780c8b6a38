//! Why two records are taken for one person, and what speaks against it.

use crate::family::{DateMatch, GivenName, PairMatch};
use crate::text::listed;

pub(super) fn reason(found: &PairMatch) -> String {
    let (for_it, against) = (arguments_for(found), arguments_against(found));
    match (listed(&for_it, "y"), listed(&against, "y")) {
        (for_it, against) if against.is_empty() => for_it,
        (for_it, against) if for_it.is_empty() => against,
        (for_it, against) => format!("{for_it}, aunque {against}"),
    }
}

fn arguments_for(PairMatch { evidence, .. }: &PairMatch) -> Vec<String> {
    let (own, ties) = (evidence.own, evidence.ties);
    let name = match own.name.given {
        _ if own.name.is_another() => None,
        GivenName::Same if own.name.is_same => Some("mismo nombre"),
        GivenName::Same | GivenName::Near => Some("nombre parecido"),
        GivenName::BothUnnamed => Some("ambos sin nombre"),
        GivenName::Unknown | GivenName::Other => None,
    };
    let mut arguments = Vec::from_iter(name.map(String::from));
    for (event, dates) in [("nacimiento", own.birth), ("defunción", own.death)] {
        arguments.push(match dates {
            DateMatch::SameDay => format!("mismo día de {event}"),
            DateMatch::SameMonth => format!("mismo mes de {event}"),
            DateMatch::SameYear => format!("mismo año de {event}"),
            DateMatch::Close => format!("fechas de {event} cercanas"),
            DateMatch::Silent | DateMatch::Apart => continue,
        });
    }
    let relatives = [
        (ties.parents == 1, "un progenitor en común"),
        (ties.parents > 1, "mismos padres"),
        (ties.has_sibling, "algún hermano en común"),
        (ties.has_partner, "misma pareja"),
        (ties.has_child, "algún hijo en común"),
        (evidence.has_like_relatives, "parientes que se parecen"),
    ];
    arguments.extend(relatives.iter().filter(|it| it.0).map(|it| it.1.to_owned()));
    arguments
}

fn arguments_against(found: &PairMatch) -> Vec<&'static str> {
    let own = found.evidence.own;
    let arguments = [
        (own.name.is_another(), "el nombre es otro"),
        (own.name.given == GivenName::Unknown, "falta un nombre"),
        (own.sexes_differ, "el sexo es otro"),
        (own.birth == DateMatch::Apart, "el nacimiento no coincide"),
        (own.death == DateMatch::Apart, "la defunción no coincide"),
        (found.evidence.has_other_parents, "los padres no coinciden"),
        (found.has_rival, "otra persona encaja igual de bien"),
    ];
    arguments.iter().filter(|it| it.0).map(|it| it.1).collect()
}
