//! The card's forms, which correct a person or add a relative.

use super::ask_about;
use super::person::person;
use crate::answers::family::{self as answers, FamilyError};
use crate::answers::{Answer, Database, Error, Result};
use crate::changes::{self, Corrected, CorrectionQuery};
use crate::family::{CoupleStatus, Fact, Facts, Person, Sex, Wedding};
use crate::render::family::corrected;
use crate::render::site::family::card_address;
use crate::render::site::family::fields::{self, Relative};
use crate::text::clean;
use crate::web::reply::Reply;
use crate::web::request::Request;

pub fn correct(request: &mut Request) -> Result<Reply> {
    return_to_card(request);
    let typed = request.text("persona").unwrap_or_default();
    let card = answers::card(&request.database, &typed)?.value;
    let mut query = CorrectionQuery {
        facts: changed_facts(request, &card.found.who.person),
        ..CorrectionQuery::default()
    };
    let mut field = "nombre".to_owned();
    if let Some((relative, reference)) = request
        .address()
        .get(fields::UNLINK)
        .and_then(Relative::parse)
    {
        field = fields::UNLINK.to_owned();
        match relative {
            Relative::Father | Relative::Mother => &mut query.not_parents,
            Relative::Child => &mut query.not_children,
            Relative::Partner => &mut query.not_partners,
        }
        .push(reference.to_owned());
    }
    if let Some(couple) = request.text(fields::COUPLE) {
        let [date, place, status] =
            fields::of_wedding(&couple).map(|it| request.text(&it).unwrap_or_default());
        [field, _, _] = fields::of_wedding(&couple);
        query.partner = request.text("pareja");
        query.wedding = Wedding {
            date: Some(date.into()),
            place: Some(place.into()),
            status: CoupleStatus::ALL.into_iter().find(|it| it.word() == status),
        };
    }
    let done = make(request, &field, |data| {
        changes::correct(data, &typed, &query)
    })?;
    conclude(request, done, Some(&typed))
}

/// The form shows the values that the person has, so a field that comes back blank has been cleared.
fn changed_facts(request: &Request, person: &Person) -> Facts {
    let is_whole = request.text(fields::WHOLE_FORM).is_some();
    let mut facts = typed_facts(request, "");
    if is_whole {
        for (fact, ..) in Fact::TYPED {
            facts.entry(fact).or_default();
        }
    }
    let is_dead = facts.get(&Fact::Dead).is_some_and(|it| it == Fact::YES);
    facts.retain(|&fact, value| value.trim() != person.fact(fact));
    // Whoever is still said to be dead stays so, even if the date goes.
    if is_dead
        && Fact::OF_DEATH
            .iter()
            .any(|it| facts.get(it).is_some_and(|it| it.is_empty()))
    {
        facts.insert(Fact::Dead, Fact::YES.into());
    }
    facts
}

fn typed_facts(request: &Request, prefix: &str) -> Facts {
    let typed = Fact::TYPED.into_iter().filter_map(|(fact, option, _)| {
        let value = match request.address().get(&format!("{prefix}{option}"))? {
            fields::UNKNOWN if matches!(fact, Fact::Sex | Fact::Dead) => "",
            _ if fact == Fact::Dead => Fact::YES,
            value => value,
        };
        Some((fact, value.into()))
    });
    typed.collect()
}

/// The relative is a new person, or one who is in the tree already.
pub fn add(request: &mut Request) -> Result<Reply> {
    return_to_card(request);
    let own = request.text("persona");
    let mut query = CorrectionQuery::default();
    let relation = request.text(fields::RELATION).unwrap_or_default();
    let relation = own.clone().zip(Relative::parse(&relation));
    let name_field = format!("{}nombre", fields::NEW);
    let done = match (
        request.text(&name_field),
        request.text(fields::EXISTING),
        &relation,
    ) {
        (Some(name), None, _) => {
            query.facts = typed_facts(request, fields::NEW);
            query.facts.retain(|_, value| !value.is_empty());
            if let Some((own, (relative, other_parent))) = relation {
                relate(&mut query, relative, own, other_parent);
            }
            make(request, &name_field, |data| {
                changes::add_person(data, &name, &query)
            })?
        }
        (None, Some(typed), &Some((ref own, (relative, other_parent)))) => {
            let mut subject = own;
            match relative {
                Relative::Father => query.father = Some(typed.clone()),
                Relative::Mother => query.mother = Some(typed.clone()),
                Relative::Partner => query.partner = Some(typed.clone()),
                Relative::Child => {
                    subject = &typed;
                    relate(&mut query, relative, own.clone(), other_parent);
                }
            }
            make(request, fields::EXISTING, |data| {
                changes::correct(data, subject, &query)
            })?
        }
        _ => {
            let remedy = match own {
                Some(_) => {
                    "escriba el nombre de la persona nueva, o elija a alguien del árbol, pero no las dos cosas"
                }
                None => "escriba su nombre",
            };
            request.form.fail(&name_field, remedy);
            None
        }
    };
    conclude(request, done, own.as_deref())
}

/// Makes the query's person a relative of the one on the card.
fn relate(query: &mut CorrectionQuery, relative: Relative, own: String, other_parent: &str) {
    let sex = match relative {
        Relative::Father => Sex::Male,
        Relative::Mother => Sex::Female,
        Relative::Partner => return query.partner = Some(own),
        Relative::Child => {
            let parents = [own, other_parent.to_owned()].into_iter();
            return query.parents = parents.filter(|it| !it.is_empty()).collect();
        }
    };
    query.facts.insert(Fact::Sex, sex.as_str().into());
    query.children.push(own);
}

/// A fault is shown on the card, and the links that it offers must lead there.
fn return_to_card(request: &mut Request) {
    let names = request.address().parameters().iter();
    let names = Vec::from_iter(names.map(|(name, _)| name.as_str()));
    request.form.address = request.address().at("/familia", &names);
}

/// A value that is refused is blamed on the field that has it, and any other fault on `field`.
fn make(
    request: &mut Request,
    field: &str,
    change: impl FnOnce(&Database) -> Result<Answer<Corrected>>,
) -> Result<Option<Corrected>> {
    if request.form.has_faults() {
        return Ok(None);
    }
    let outcome = change(&request.database);
    let refused = match &outcome {
        Err(Error::Family(FamilyError::Correction(error))) => error.value(),
        _ => None,
    };
    let mut names = request.address().parameters().iter().map(|(name, _)| name);
    let has_it = |name: &&String| request.address().get(name).map(clean).as_deref() == refused;
    let blamed = names.find(has_it).map_or(field, String::as_str).to_owned();
    ask_about(request, &[&blamed], |_| outcome)
}

/// Goes back to the card that the form was on, or else to that of the new person.
fn conclude(request: &mut Request, done: Option<Corrected>, own: Option<&str>) -> Result<Reply> {
    let Some(done) = done else {
        return person(request);
    };
    let next = card_address(own.unwrap_or(&done.who.reference));
    Ok(Reply::Done(corrected(&done), next))
}
