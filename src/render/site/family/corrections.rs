//! The forms that correct a person, and add or remove a relative.

use maud::{Markup, html};

use super::fields::{self, Relative};
use crate::answers::family::{Card, CloseRelative, Partner, References, StoredPerson};
use crate::family::{CoupleStatus, Fact, Person};
use crate::render::family::{capitalized, described};
use crate::render::site::{Address, Form};

/// The rest can be added once the person is there.
const OF_A_NEW_PERSON: [Fact; 6] = [
    Fact::Name,
    Fact::Sex,
    Fact::Born,
    Fact::BirthPlace,
    Fact::Died,
    Fact::Dead,
];

pub(super) fn card_forms(form: &Form, card: &Card, references: &References) -> Markup {
    let action = |path| Address::of(path).with("persona", &card.found.reference);
    let correct = action("/corregir");
    let removable = removable(card, references);
    html! { @if form.can_change {
        section.card.corrections {
            h2 { "Corregir" }
            p.faint { "El fichero no se toca, y todo se puede deshacer en Cambios." }
            (folded(form, "corregir-datos", "Corregir sus datos", fields::WHOLE_FORM,
                facts_form(form, &correct, &card.found.who.person)))
            (folded(form, "anadir-pariente", "Añadir un pariente", fields::RELATION,
                relative_form(form, &action("/anadir"), card, references)))
            @if !card.partners.is_empty() {
                (folded(form, "corregir-boda", "Corregir una boda", fields::COUPLE, html! {
                    @for (partner, number) in card.partners.iter().zip(1_usize..) {
                        (wedding_form(form, &correct, &number.to_string(), partner, references))
                    }
                }))
            }
            @if !removable.is_empty() {
                (folded(form, "quitar-vinculo", "Quitar un vínculo", fields::UNLINK,
                    form.change(&correct, "inline", html! {
                        (menu(form, fields::UNLINK, "Quién no es su pariente", &removable))
                        button.button { "Quitar el vínculo" }
                    })))
            }
        }
    } }
}

/// For someone who is nobody's relative yet.
pub(super) fn newcomer_form(form: &Form) -> Markup {
    let fields = html! {
        (new_person(form))
        .actions { button.button.main { "Añadir" } }
    };
    let add = form.change(
        &Address::of("/anadir").with(fields::RELATION, "ninguno"),
        "",
        fields,
    );
    html! { @if form.can_change {
        section.card.corrections { (folded(form, "anadir-persona", "Añadir una persona", fields::RELATION, add)) }
    } }
}

/// It is open if its form has come back, which the parameter `sign` shows.
fn folded(form: &Form, id: &str, summary: &str, sign: &str, content: Markup) -> Markup {
    html! { details id=(id) open[form.address.get(sign).is_some()] { summary { (summary) } (content) } }
}

fn facts_form(form: &Form, action: &Address, person: &Person) -> Markup {
    let has_come_back = form.address.get(fields::WHOLE_FORM).is_some();
    let value = |fact| if has_come_back { "" } else { person.fact(fact) };
    let fields = html! {
        .fields.long { @for fact in Fact::TYPED { (fact_field(form, "", fact, value(fact.0))) } }
        .actions { button.button.main { "Guardar los datos" } }
    };
    form.change(&action.with(fields::WHOLE_FORM, "si"), "", fields)
}

fn new_person(form: &Form) -> Markup {
    let facts = Fact::TYPED
        .into_iter()
        .filter(|it| OF_A_NEW_PERSON.contains(&it.0));
    html! { .fields.long { @for fact in facts { (fact_field(form, fields::NEW, fact, "")) } } }
}

fn fact_field(
    form: &Form,
    prefix: &str,
    (fact, option, label): (Fact, &str, &str),
    value: &str,
) -> Markup {
    let (name, label) = (format!("{prefix}{option}"), capitalized(label));
    let choices: &[_] = match fact {
        Fact::Sex => &[
            (fields::UNKNOWN, "No consta"),
            ("M", "Masculino"),
            ("F", "Femenino"),
        ],
        Fact::Dead => &[(fields::UNKNOWN, "No consta"), (Fact::YES, "Ha fallecido")],
        _ => {
            let example = if fact.is_date() {
                "día/mes/año, o solo el año"
            } else {
                ""
            };
            return form.text_with(&name, &label, example, Some(value));
        }
    };
    form.choice(&name, &label, &starting_with(choices, value))
}

/// A menu takes its first choice unless the address has another.
fn starting_with<'a>(choices: &[(&'a str, &'a str)], value: &str) -> Vec<(&'a str, &'a str)> {
    let mut choices = choices.to_vec();
    let place = choices.iter().position(|it| it.0 == value).unwrap_or(0);
    choices[..=place].rotate_right(1);
    choices
}

fn menu(form: &Form, name: &str, label: &str, choices: &[(String, String)]) -> Markup {
    let choices = choices
        .iter()
        .map(|(value, label)| (value.as_str(), label.as_str()));
    form.choice(name, label, &Vec::from_iter(choices))
}

fn relative_form(form: &Form, action: &Address, card: &Card, references: &References) -> Markup {
    let plain = |relative: Relative, label: &str| (relative.value(""), label.to_owned());
    let with_partner = |it: &Partner| {
        let value = Relative::Child.value(&references.of(&it.who));
        (
            value,
            format!("Hijo o hija con {}", in_menu(&it.who, references)),
        )
    };
    let mut relations = Vec::from_iter(card.partners.iter().map(with_partner));
    relations.extend([
        plain(Relative::Child, "Hijo o hija"),
        plain(Relative::Father, "Padre"),
        plain(Relative::Mother, "Madre"),
        plain(Relative::Partner, "Cónyuge o pareja"),
    ]);
    let fields = html! {
        .fields.long {
            (menu(form, fields::RELATION, "Qué es de esta persona", &relations))
            (form.person(fields::EXISTING, "Quién, si ya está en el árbol", None))
        }
        fieldset { legend { "O una persona nueva" } (new_person(form)) }
        p.faint { "Un padre o una madre ocupan el lugar de los que hubiera." }
        .actions { button.button.main { "Añadir el pariente" } }
    };
    form.change(action, "", fields)
}

fn wedding_form(
    form: &Form,
    action: &Address,
    number: &str,
    partner: &Partner,
    references: &References,
) -> Markup {
    let [date, place, status] = fields::of_wedding(number);
    let has_come_back = form.address.get(fields::COUPLE) == Some(number);
    let [known_date, known_place] = [&partner.wedding, &partner.wedding_place]
        .map(|it| it.as_deref().filter(|_| !has_come_back));
    let known_status = match (partner.is_married, partner.is_divorced) {
        (false, _) => CoupleStatus::Unmarried,
        (true, true) => CoupleStatus::Divorced,
        (true, false) => CoupleStatus::Married,
    };
    let statuses = [
        (CoupleStatus::Married.word(), "Casados"),
        (CoupleStatus::Divorced.word(), "Divorciados"),
        (CoupleStatus::Unmarried.word(), "Sin casar"),
    ];
    let who = in_menu(&partner.who, references);
    let fields = html! { fieldset {
        legend { "Con " (who) }
        .fields.long {
            (form.text_with(&date, "Fecha de boda", "", known_date))
            (form.text_with(&place, "Lugar de boda", "", known_place))
            (form.choice(&status, "Estado", &starting_with(&statuses, known_status.word())))
        }
        .actions { button.button { "Guardar la boda" span.unseen { " con " (who) } } }
    } };
    let action = action.with(fields::COUPLE, number);
    form.change(
        &action.with("pareja", references.of(&partner.who)),
        "",
        fields,
    )
}

/// Each relative whom a link or a couple gives, as a menu's value and its label.
fn removable(card: &Card, references: &References) -> Vec<(String, String)> {
    let choice = |relative: Relative, relation: String, who: &StoredPerson| {
        let label = format!("{}: {}", capitalized(&relation), in_menu(who, references));
        (relative.value(&references.of(who)), label)
    };
    let linked = |it: &CloseRelative| {
        let is_child = it.relation.for_sex(None).starts_with("hij");
        let relative = if is_child {
            Relative::Child
        } else {
            Relative::Father
        };
        choice(relative, it.relation.in_words(it.who.person.sex), &it.who)
    };
    let partner = |it: &Partner| choice(Relative::Partner, it.relation.for_sex(None), &it.who);
    let parents = card.parents.iter().map(linked);
    let rest = card.children.iter().chain(&card.others).map(linked);
    parents
        .chain(card.partners.iter().map(partner))
        .chain(rest)
        .collect()
}

fn in_menu(who: &StoredPerson, references: &References) -> String {
    match references.telling_file(who) {
        Some(file) => format!("{}, de {file}", described(&who.person)),
        None => described(&who.person),
    }
}
