//! A family book, as the pages of a PDF.

mod dates;
mod entries;
mod flow;
mod front;
mod index;
mod lives;
mod narrator;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use self::flow::{ACCENT, FAINT, Flow, INK, LEFT, Paragraph, RULE, WIDTH};
use self::narrator::Narrator;
use crate::answers::family::{Book, BookEntry};
use crate::family::Direction;
use crate::render::pdf::{Type, document};
use crate::render::{Output, Render};
use crate::text::counted;

const TITLE: Type = Type::serif_bold(18.0).colored(ACCENT);
const SUBTITLE: Type = Type::serif_italic(10.5).colored(FAINT);
const SOURCE: Type = Type::serif(9.5).colored(INK);
/// A title needs so much of its page for itself and for the start of its text.
const ROOM_FOR_TITLE: f32 = 160.0;

const CHART: &str = "El árbol";
const SOURCES: &str = "Fuentes";
const NAMES: &str = "Índice de nombres";

/// The file, and what the command says of it.
#[derive(Serialize)]
pub struct PrintedBook {
    #[serde(rename = "titulo")]
    title: String,
    /// Those who have an entry.
    #[serde(rename = "personas")]
    people: usize,
    /// Beyond the person's own.
    #[serde(rename = "generaciones")]
    generations: usize,
    #[serde(rename = "paginas")]
    pages: usize,
    #[serde(skip)]
    pub pdf: Vec<u8>,
}

pub struct SavedBook<'a>(pub &'a PrintedBook, pub &'a Path);

impl Render for SavedBook<'_> {
    fn render(self, out: &mut Output) -> Result<()> {
        let SavedBook(book, path) = self;
        let people = counted(book.people, "persona", "personas");
        let text = format!(
            "{}: libro de {} páginas, con {people}, escrito en {}.",
            book.title,
            book.pages,
            path.display()
        );
        out.object(book, text)
    }
}

pub fn print_book(book: &Book) -> PrintedBook {
    let title = format!(
        "{} de {}",
        kind(book.direction),
        book.cast[&book.root].mention()
    );
    // The story's pages are numbered as the file's are, so the contents' own length is needed first.
    let mut before = 2;
    let (front, story) = loop {
        let (story, parts) = story(book, &title, before + 1);
        let mut front = vec![front::cover(book)];
        front.extend(front::contents(book, &title, &parts));
        if front.len() == before {
            break (front, story);
        }
        before = front.len();
    };
    let pages = Vec::from_iter(front.into_iter().chain(story.pages));
    PrintedBook {
        people: book.entries.len(),
        generations: book.entries.last().map_or(0, |entry| entry.generation),
        pages: pages.len(),
        pdf: document(&title, &pages),
        title,
    }
}

fn kind(direction: Direction) -> &'static str {
    match direction {
        Direction::Ancestors => "Antepasados",
        Direction::Descendants => "Descendientes",
    }
}

/// All that follows the contents, and each part's title and page.
fn story(book: &Book, title: &str, first_page: usize) -> (Flow, Vec<(String, usize)>) {
    let mut flow = Flow::starting_at(first_page, title);
    let mut parts = Vec::new();
    let mut start_page = |flow: &mut Flow, part: &str, is_new: bool| {
        flow.running_heads[1] = part.to_owned();
        match is_new {
            true => flow.turn_page(),
            false => flow.make_room(ROOM_FOR_TITLE),
        }
        parts.push((part.to_owned(), flow.page_number()));
    };
    if book.chart.len() > 1 {
        start_page(&mut flow, CHART, true);
        front::add_chart(&mut flow, book);
    }

    let mut narrator = Narrator::new(book);
    let mut own_pages = BTreeMap::new();
    for entries in book.entries.chunk_by(|a, b| a.generation == b.generation) {
        let (part, subtitle) = generation_titles(book.direction, entries);
        start_page(&mut flow, &part, entries[0].generation == 0);
        title_of_part(&mut flow, &part, &subtitle);
        for entry in entries {
            let pages = narrator.entry(entry).into_iter().map(|it| flow.add(&it));
            own_pages.insert(entry.life.person, pages.min().unwrap_or_default());
        }
    }
    if !narrator.sources.is_empty() {
        start_page(&mut flow, SOURCES, false);
        add_sources(&mut flow, &narrator.sources);
    }
    start_page(&mut flow, NAMES, true);
    title_of_part(&mut flow, NAMES, "");
    flow.skip(12.0);
    index::add_names(&mut flow, book, &own_pages);
    (flow, parts)
}

fn generation_titles(direction: Direction, entries: &[BookEntry]) -> (String, String) {
    let nearest = match direction {
        Direction::Ancestors => ["padres", "abuelos", "bisabuelos", "tatarabuelos"],
        Direction::Descendants => ["hijos", "nietos", "bisnietos", "tataranietos"],
    };
    let people = counted(entries.len(), "persona", "personas");
    match entries[0].generation {
        0 => ("El punto de partida".to_owned(), String::new()),
        generation @ 1..=4 => (
            format!("Los {}", nearest[generation - 1]),
            format!("Generación {generation}, con {people}"),
        ),
        generation => (format!("Generación {generation}"), people),
    }
}

fn title_of_part(flow: &mut Flow, title: &str, subtitle: &str) {
    flow.add(&Paragraph::spaced(32.0).with(TITLE, title));
    let y = flow.y();
    flow.page()
        .right_aligned(LEFT + WIDTH, y - 7.6, SUBTITLE, subtitle);
    flow.page().line((LEFT, y), (LEFT + WIDTH, y), RULE);
}

fn add_sources(flow: &mut Flow, sources: &[&str]) {
    title_of_part(flow, SOURCES, "");
    flow.skip(8.0);
    for (number, source) in (1..).zip(sources) {
        let mut line = Paragraph::spaced(3.0).with(SOURCE.colored(ACCENT), format!("[{number}]  "));
        line.hanging = 20.0;
        flow.add(&line.with(SOURCE, source.replace('\n', " ")));
    }
}
