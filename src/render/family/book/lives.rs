//! One life in prose: parents, birth, what happened, and death.

use super::flow::Paragraph;
use super::narrator::{BODY, Narrator};
use crate::algo::merge_sort_by_key;
use crate::answers::family::{Annotations, Character, Event, Life};
use crate::family::{Conflict, Period, PersonId, Vital};
use crate::render::family::capitalized;
use crate::text::listed;

/// How a sentence tells of an event: without a value, and before one.
const VERBS: [(&str, &str, &str); 27] = [
    ("OCCU", "", "Consta como "),
    ("TITL", "", "Llevó el título de "),
    ("EDUC", "Cursó estudios", "Cursó estudios de "),
    ("RESI", "Vivió", "Vivió en "),
    ("RELI", "", "Consta su religión: "),
    ("EMIG", "Consta su emigración", ""),
    ("IMMI", "Consta su llegada", ""),
    ("NATU", "Obtuvo la nacionalidad", ""),
    ("CENS", "Figura en un censo hecho", ""),
    ("CONF", "Recibió la confirmación", ""),
    ("FCOM", "Hizo la primera comunión", ""),
    ("CHRA", "Recibió el bautismo en edad adulta", ""),
    ("ORDN", "Recibió las órdenes", ""),
    ("ADOP", "Su adopción tuvo lugar", ""),
    ("GRAD", "Se graduó", "Se graduó en "),
    ("RETI", "Se jubiló", ""),
    ("WILL", "Otorgó testamento", ""),
    ("PROB", "Su herencia se tramitó", ""),
    ("CREM", "Sus restos se incineraron", ""),
    ("_MILT", "Prestó servicio militar", ""),
    ("ENGA", "Se prometieron", ""),
    ("MARB", "Las amonestaciones se publicaron", ""),
    ("MARC", "Firmaron capitulaciones", ""),
    ("MARL", "Obtuvieron la licencia de matrimonio", ""),
    ("DIV", "Se divorciaron", ""),
    ("ANUL", "El matrimonio se anuló", ""),
    ("_SEPR", "Se separaron", ""),
];
/// Their verbs say nothing without a date or a place.
const NEED_CIRCUMSTANCES: [&str; 3] = ["RESI", "CENS", "ADOP"];
/// These are told after the death.
const POSTHUMOUS: [&str; 3] = ["CREM", "PROB", "_FUN"];

impl<'a> Narrator<'a> {
    /// The first sentence names the person if no heading does.
    pub fn life(&mut self, life: &'a Life, is_named: bool) -> Vec<Paragraph> {
        let character = self.character(life.person);
        let mut text = Paragraph::spaced(if is_named { 5.0 } else { 2.0 });
        self.origin(&mut text, life, is_named);
        let other_names = character.person.other_names();
        if !other_names.is_empty() {
            text.add(
                BODY,
                format!("También figura como {}", listed(other_names, "y")),
            );
            self.full_stop(&mut text, &[]);
        }
        let is_vital =
            |event: &&Event| Vital::ALL.iter().any(|it| it.tags().contains(&&*event.tag));
        let others = life.facts.events.iter().filter(|event| !is_vital(event));
        let (after, during): (Vec<_>, Vec<_>) =
            others.partition(|it| POSTHUMOUS.contains(&&*it.tag));
        self.events(&mut text, during);
        self.end(&mut text, life);
        self.events(&mut text, after);

        let own = &life.facts.annotations;
        if text.spans.is_empty() && !own.sources.is_empty() {
            text.add(BODY, "Su nombre consta en las fuentes.");
        }
        self.cite(&mut text, &[("", own)]);
        let mut paragraphs = self.with_notes(text);
        if let Some(first) = paragraphs.first_mut().filter(|_| is_named) {
            self.lead_with_name(first, life.person);
        }
        paragraphs
    }

    /// Gives the first sentence a subject, if it lacks one.
    fn lead_with_name(&self, text: &mut Paragraph, person: PersonId) {
        if text.spans[0].names == Some(person) {
            return;
        }
        let mut lead = Paragraph::default();
        self.name(&mut lead, person, false);
        let first = &mut text.spans[0].text;
        let starts_with_verb = first
            .split(' ')
            .next()
            .is_some_and(|it| it.ends_with('ó') || ["Consta", "Fue", "Se"].contains(&it));
        if starts_with_verb && !first.starts_with("Consta su") {
            *first = format!(" {}", uncapitalized(first));
        } else {
            lead.add(BODY, ". ");
        }
        text.spans.splice(..0, lead.spans);
    }

    /// `Hijo de A y de B, nació … y fue bautizado …`.
    fn origin(&mut self, text: &mut Paragraph, life: &'a Life, is_named: bool) {
        let character = self.character(life.person);
        let baptized = ["fue bautizado", "fue bautizada", "recibió el bautismo"];
        let verbs = [
            (Vital::Birth, "nació"),
            (Vital::Baptism, character.agreeing(baptized)),
        ];
        let clauses = verbs.map(|(vital, verb)| self.clause(life, vital, verb));
        let deeds = Vec::from_iter(clauses.into_iter().flatten()).join(", y ");
        let [born_to, adopted_by] = [false, true].map(|is_adoptive| {
            let parents = life
                .parents
                .iter()
                .filter(|it| it.is_adoptive == is_adoptive);
            Vec::from_iter(parents.map(|it| it.person))
        });

        if is_named && !(born_to.is_empty() && deeds.is_empty()) {
            self.name(text, life.person, false);
        }
        if !born_to.is_empty() {
            let child = character.agreeing(["hijo", "hija", "descendiente"]);
            let lead = match (is_named, deeds.is_empty()) {
                (true, true) => format!(" figura como {child} "),
                (true, false) => format!(", {child} "),
                (false, _) => format!("{} ", capitalized(child)),
            };
            text.add(BODY, lead);
            self.names(text, "de ", &born_to);
        }
        if !deeds.is_empty() {
            let rest = match (born_to.is_empty(), is_named) {
                (false, _) => format!(", {deeds}"),
                (true, true) => format!(" {deeds}"),
                (true, false) => capitalized(&deeds),
            };
            text.add(BODY, rest);
        }
        self.close_vitals(text, life, [Vital::Birth, Vital::Baptism]);
        self.adoption(text, character, &adopted_by);
    }

    fn adoption(&mut self, text: &mut Paragraph, child: &Character, parents: &[PersonId]) {
        if !parents.is_empty() {
            let adopted = [
                "Fue adoptado por ",
                "Fue adoptada por ",
                "Consta su adopción por ",
            ];
            text.add(BODY, child.agreeing(adopted));
            self.names(text, "", parents);
            self.full_stop(text, &[]);
        }
    }

    /// `Murió …, a los 75 años, y fue enterrado …`.
    fn end(&mut self, text: &mut Paragraph, life: &'a Life) {
        let character = self.character(life.person);
        let person = &character.person;
        let mut death = self.clause(life, Vital::Death, "murió");
        let [born, _] = Vital::Birth.date_and_place(person);
        if let Some(death) = &mut death {
            *death += &match Period::of(born).whole_years_until(Period::of(&person.died)) {
                None => String::new(),
                Some(0) => ", antes de cumplir un año".to_owned(),
                Some(1) => ", con un año de edad".to_owned(),
                Some(years) => format!(", a los {years} años"),
            };
        }
        let buried = character.agreeing(["fue enterrado", "fue enterrada", "recibió sepultura"]);
        let clauses = [death, self.clause(life, Vital::Burial, buried)];
        let deeds = Vec::from_iter(clauses.into_iter().flatten()).join(", y ");
        if !deeds.is_empty() {
            text.add(BODY, capitalized(&deeds));
        }
        self.close_vitals(text, life, [Vital::Death, Vital::Burial]);
    }

    /// `None` if nothing is known of when, where or how.
    fn clause(&self, life: &Life, vital: Vital, verb: &str) -> Option<String> {
        let person = &self.character(life.person).person;
        let mut details = Vec::from_iter(events_of(life, vital).flat_map(|it| it.details.clone()));
        details.dedup();
        let words = self.calendar.when_and_where(vital.date_and_place(person)) + &aside(&details);
        (!words.is_empty()).then(|| format!("{verb}{words}"))
    }

    /// Ends the sentence about two events, and adds what other records say against it.
    fn close_vitals(&mut self, text: &mut Paragraph, life: &'a Life, vitals: [Vital; 2]) {
        let person = &self.character(life.person).person;
        let mut told: Vec<(&str, &Annotations)> = Vec::new();
        let mut dissenting = Vec::new();
        for vital in vitals {
            for event in events_of(life, vital) {
                let (shown, own) = (vital.date_and_place(person), event.date_and_place());
                match Conflict::of_event("", shown, own).is_empty() {
                    true => told.push((vital.name(), &event.annotations)),
                    false => dissenting.push((vital, event)),
                }
            }
        }
        match text.spans.last() {
            Some(last) if last.text != " " => self.full_stop(text, &told),
            _ => self.cite_alone(text, &told),
        }
        for (vital, event) in dissenting {
            let words = self.calendar.when_and_where(event.date_and_place());
            text.add(
                BODY,
                format!("Otro registro sitúa su {}{words}", vital.name()),
            );
            self.full_stop(text, &[(vital.name(), &event.annotations)]);
        }
    }

    /// For events of which only a note or a source is known.
    fn cite_alone(&mut self, text: &mut Paragraph, told: &[(&str, &'a Annotations)]) {
        let with_sources = told.iter().filter(|it| !it.1.sources.is_empty());
        let mut subjects = Vec::from_iter(with_sources.map(|it| format!("su {}", it.0)));
        subjects.dedup();
        if subjects.is_empty() {
            return self.cite(text, told);
        }
        text.add(
            BODY,
            format!("Hay constancia de {}", listed(&subjects, "y")),
        );
        self.full_stop(text, told);
    }

    /// A sentence for each, by date. What programs keep under tags of their own is no matter for a book.
    pub fn events(&mut self, text: &mut Paragraph, mut events: Vec<&'a Event>) {
        events.retain(|it| !it.name.starts_with('_') && it.tag != "SSN");
        let mut previous = (String::new(), "");
        for event in merge_sort_by_key(events, |it| Period::of(it.date_and_place()[0]).first) {
            let told = [(event.name.as_str(), &event.annotations)];
            let prose = self.in_prose(event);
            let sentence = prose.clone().unwrap_or_else(|| self.as_label(event));
            let sentence = sentence + &aside(&event.details);
            if sentence == previous.0 {
                self.cite(text, &told);
                continue;
            }
            let is_another = prose.is_some() && event.tag == previous.1;
            match is_another {
                true => text.add(BODY, format!("También {}", uncapitalized(&sentence))),
                false => text.add(BODY, &sentence),
            };
            self.full_stop(text, &told);
            previous = (sentence, &event.tag);
        }
    }

    /// `None` if there is no verb for the event, or nothing for the verb to tell.
    fn in_prose(&self, event: &Event) -> Option<String> {
        let &(_, alone, before) = VERBS.iter().find(|it| it.0 == event.tag)?;
        let words = self.calendar.when_and_where(event.date_and_place());
        let is_whole = !words.is_empty() || !NEED_CIRCUMSTANCES.contains(&event.tag.as_str());
        match event.value.as_deref() {
            Some(value) if !before.is_empty() => {
                Some(format!("{before}{}{words}", in_sentence(event, value)))
            }
            None if !alone.is_empty() && is_whole => Some(format!("{alone}{words}")),
            _ => None,
        }
    }

    /// `Propiedades: un molino, en 1850`.
    fn as_label(&self, event: &Event) -> String {
        let words = self.calendar.when_and_where(event.date_and_place());
        let value = event.value.as_deref().unwrap_or_default();
        let mut parts = vec![value.trim_end_matches('.'), words.trim_start()];
        parts.retain(|part| !part.is_empty());
        match parts.is_empty() {
            true => format!("Consta: {}", uncapitalized(&event.name)),
            false => format!("{}: {}", event.name, parts.join(", ")),
        }
    }
}

fn events_of(life: &Life, vital: Vital) -> impl Iterator<Item = &Event> {
    let events = life.facts.events.iter();
    events.filter(move |event| vital.tags().contains(&event.tag.as_str()))
}

pub(super) fn aside(details: &[String]) -> String {
    match details {
        [] => String::new(),
        _ => format!(" ({})", details.join("; ")),
    }
}

/// A trade loses the capital that it has as a field's value, unless other capitals show it to be a name.
fn in_sentence(event: &Event, value: &str) -> String {
    let value = value.trim_end_matches('.');
    let is_common = event.tag == "OCCU" && !value.chars().skip(1).any(char::is_uppercase);
    if is_common {
        uncapitalized(value)
    } else {
        value.to_owned()
    }
}

fn uncapitalized(text: &str) -> String {
    let mut letters = text.chars();
    let initial = letters.next().into_iter().flat_map(char::to_lowercase);
    initial.chain(letters).collect()
}
