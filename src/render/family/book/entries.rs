//! A numbered person: the heading, the life, and each family with its children.

use super::flow::{ACCENT, FAINT, INK, Paragraph};
use super::lives::aside;
use super::narrator::{ASIDE, BODY, Narrator};
use crate::answers::family::{BookEntry, BookFamily, BookRelative, Event};
use crate::family::{Conflict, Sex};
use crate::render::family::{capitalized, first_few};
use crate::render::pdf::Type;

const NUMBER: Type = Type::serif_bold(12.0).colored(ACCENT);
const NAME: Type = Type::serif_bold(12.0).colored(INK);
const YEARS: Type = Type::serif(10.5).colored(FAINT);
const CHILD_NUMBER: Type = Type::serif_bold(10.5).colored(ACCENT);
/// Room for two lines of what follows.
const TWO_LINES: f32 = 34.0;
const COUNTS: [&str; 15] = [
    "dos",
    "tres",
    "cuatro",
    "cinco",
    "seis",
    "siete",
    "ocho",
    "nueve",
    "diez",
    "once",
    "doce",
    "trece",
    "catorce",
    "quince",
    "dieciséis",
];

impl<'a> Narrator<'a> {
    /// The heading comes first.
    pub fn entry(&mut self, entry: &'a BookEntry) -> Vec<Paragraph> {
        let mut paragraphs = vec![self.heading(entry)];
        paragraphs.extend(self.life(&entry.life, false));
        if !entry.other_numbers.is_empty() {
            let numbers = match &entry.other_numbers[..] {
                [only] => format!("Por otra línea le corresponde también el número {only}."),
                several => format!(
                    "Por otras líneas le corresponden también los números {}.",
                    first_few(several)
                ),
            };
            paragraphs.push(Paragraph::spaced(3.0).with(ASIDE, numbers));
        }
        let mut has_married = false;
        for family in &entry.families {
            paragraphs.extend(self.family(family, has_married));
            has_married |= family.union.as_ref().is_some_and(|it| it.is_married);
        }
        if paragraphs.len() == 1 {
            paragraphs[0].keeps = 0.0;
        }
        paragraphs
    }

    fn heading(&self, entry: &BookEntry) -> Paragraph {
        let character = self.character(entry.life.person);
        let mut heading = Paragraph {
            space_before: 16.0,
            hanging: 18.0,
            keeps: TWO_LINES,
            ..Paragraph::default()
        };
        if let Some(number) = &character.number {
            heading.add(NUMBER, format!("{number}  "));
        }
        let name = match character.has_name() {
            true => character.printed_name(),
            false => capitalized(character.person.name.trim_matches(['(', ')'])),
        };
        heading.add(NAME, name).names = Some(entry.life.person);
        let years = character.person.years().replace(' ', "\u{a0}");
        heading.with(YEARS, format!("  {years}"))
    }

    fn family(&mut self, family: &'a BookFamily, has_married: bool) -> Vec<Paragraph> {
        let mut text = Paragraph::spaced(5.0);
        self.union(&mut text, family, has_married);
        if family.is_told_before {
            self.refer_back(&mut text, family);
            return self.with_notes(text);
        }
        let others = family.facts.events.iter().filter(|it| it.tag != "MARR");
        self.events(&mut text, others.collect());
        self.cite(&mut text, &[("", &family.facts.annotations)]);
        let mut paragraphs = self.with_notes(text);
        if let Some(life) = &family.partners_life {
            paragraphs.extend(self.life(life, true));
        }
        if family.children.is_empty() {
            return paragraphs;
        }

        // The list's lead goes on from the wedding, unless something has come between.
        let follows_wedding = paragraphs.len() == 1 && family.union.is_some();
        let mut lead = paragraphs
            .pop_if(|_| follows_wedding)
            .unwrap_or(Paragraph::spaced(5.0));
        if lead.spans.last().is_some_and(|it| !it.text.ends_with(' ')) {
            lead.add(BODY, " ");
        }
        self.had(&mut lead, family);
        lead.add(
            BODY,
            format!("{}:", self.children_counted(&family.children)),
        );
        lead.keeps = TWO_LINES / 2.0;
        paragraphs.push(lead);
        paragraphs.extend(family.children.iter().map(|child| self.child(child)));
        paragraphs
    }

    /// `Se casó con A el … en …`.
    fn union(&mut self, text: &mut Paragraph, family: &'a BookFamily, has_married: bool) {
        let Some(union) = &family.union else {
            return;
        };
        let verb = match (union.is_married, has_married) {
            (true, false) => "Se casó con ",
            (true, true) => "Se casó también con ",
            (false, _) => "Formó pareja con ",
        };
        text.add(BODY, verb);
        self.name(text, union.partner, family.partners_life.is_none());
        let shown = [union.date.as_str(), &union.place];
        let weddings = family
            .facts
            .events
            .iter()
            .filter(|it| it.tag == "MARR" && !family.is_told_before);
        let agrees = |it: &&Event| Conflict::of_event("", shown, it.date_and_place()).is_empty();
        let (told, dissenting): (Vec<&Event>, Vec<&Event>) = weddings.partition(agrees);
        let details = Vec::from_iter(told.iter().flat_map(|it| it.details.clone()));
        let words = self.calendar.when_and_where(shown) + &aside(&details);
        if !words.is_empty() {
            text.add(BODY, words);
        }
        self.full_stop(
            text,
            &Vec::from_iter(told.iter().map(|it| ("boda", &it.annotations))),
        );
        for wedding in dissenting {
            let words = self.calendar.when_and_where(wedding.date_and_place());
            text.add(BODY, format!("Consta también una boda suya{words}"));
            self.full_stop(text, &[("boda", &wedding.annotations)]);
        }
    }

    /// `Tuvieron `, `Con A tuvo ` or `Tuvo `.
    fn had(&self, text: &mut Paragraph, family: &BookFamily) {
        match family.partner {
            Some(_) if family.union.is_some() => {
                text.add(BODY, "Tuvieron ");
            }
            Some(partner) => {
                text.add(BODY, "Con ");
                self.name(text, partner, family.partners_life.is_none());
                text.add(BODY, " tuvo ");
            }
            None => {
                text.add(BODY, "Tuvo ");
            }
        }
    }

    fn refer_back(&mut self, text: &mut Paragraph, family: &BookFamily) {
        if family.children.is_empty() {
            return;
        }
        self.had(text, family);
        let number = family
            .partner
            .and_then(|it| self.character(it).number.as_ref());
        let verb = if family.children.len() == 1 {
            "figura"
        } else {
            "figuran"
        };
        let place = number.map(|number| format!(", que {verb} en el n.º\u{a0}{number}"));
        text.add(
            BODY,
            self.children_counted(&family.children) + &place.unwrap_or_default(),
        );
        self.full_stop(text, &[]);
    }

    /// `una hija`, `tres hijos`.
    fn children_counted(&self, children: &[BookRelative]) -> String {
        let is_daughter =
            |it: &BookRelative| self.character(it.person).person.sex == Some(Sex::Female);
        let noun = if children.iter().all(is_daughter) {
            "hijas"
        } else {
            "hijos"
        };
        match children {
            [only] => self
                .character(only.person)
                .agreeing(["un hijo", "una hija", "un descendiente"])
                .to_owned(),
            _ => match COUNTS.get(children.len() - 2) {
                Some(count) => format!("{count} {noun}"),
                None => format!("{} {noun}", children.len()),
            },
        }
    }

    fn child(&self, child: &BookRelative) -> Paragraph {
        let character = self.character(child.person);
        let mut line = Paragraph {
            indent: 18.0,
            hanging: 14.0,
            ..Paragraph::default()
        };
        line.add(ASIDE, "–  ");
        let name = match character.has_name() {
            true => character.mention(),
            false => capitalized(&character.mention()),
        };
        line.add(BODY, name).names = Some(child.person);
        let adopted = character.agreeing(["adoptado", "adoptada", "por adopción"]);
        let mut details = vec![character.person.years()];
        details.extend(child.is_adoptive.then(|| adopted.to_owned()));
        details.retain(|detail| !detail.is_empty());
        line.add(ASIDE, aside(&details));
        if let Some(number) = &character.number {
            line.add(ASIDE, ", n.º\u{a0}");
            line.add(CHILD_NUMBER, number);
        }
        line
    }
}
