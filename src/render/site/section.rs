//! The site's parts, and what each says while it has no data.

use maud::html;

use super::address::Address;
use super::data::invitation;
use super::form::Form;
use super::page::Page;
use crate::source::Kind;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Home,
    Grid,
    Explorer,
    Games,
    Players,
    Tournaments,
    Analysis,
    Family,
    Population,
    Edits,
}

impl Section {
    pub const ALL: [Section; 10] = [
        Section::Home,
        Section::Grid,
        Section::Explorer,
        Section::Games,
        Section::Players,
        Section::Tournaments,
        Section::Analysis,
        Section::Family,
        Section::Population,
        Section::Edits,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Section::Home => "Inicio",
            Section::Grid => "Algogrilla",
            Section::Explorer => "Explorador",
            Section::Games => "Partidas",
            Section::Players => "Jugadores",
            Section::Tournaments => "Torneos",
            Section::Analysis => "Análisis",
            Section::Family => "Familia",
            Section::Population => "Población",
            Section::Edits => "Cambios",
        }
    }

    pub fn address(self) -> Address {
        Address::of(match self {
            Section::Home => "/",
            Section::Grid => "/grilla",
            Section::Explorer => "/explorador",
            Section::Games => "/partidas",
            Section::Players => "/jugadores",
            Section::Tournaments => "/torneos",
            Section::Analysis => "/analisis",
            Section::Family => "/familia",
            Section::Population => "/poblacion",
            Section::Edits => "/cambios",
        })
    }

    /// The kinds of file that it shows.
    pub fn kinds(self) -> &'static [Kind] {
        match self {
            Section::Home | Section::Edits => &Kind::ALL,
            Section::Grid => &[Kind::Words, Kind::Phrases],
            Section::Explorer
            | Section::Games
            | Section::Players
            | Section::Tournaments
            | Section::Analysis => &[Kind::Pgn, Kind::CourseGames],
            Section::Family | Section::Population => &[Kind::Gedcom, Kind::Links],
        }
    }

    /// Whether the kinds of file that are stored give it something to show.
    pub fn is_fed_by(self, stored: &[Kind]) -> bool {
        let mut kinds = self.kinds().iter();
        match self {
            // Edits outlive the files that they were about.
            Section::Edits => true,
            Section::Grid => kinds.all(|kind| stored.contains(kind)),
            _ => kinds.any(|kind| stored.contains(kind)),
        }
    }

    pub fn without_data(self, form: &Form) -> Page {
        let (lacking, where_from) = match self {
            Section::Home | Section::Edits => (
                "Todavía no hay nada guardado.",
                "Valen listas de palabras y de frases, partidas en PGN, árboles en GEDCOM y \
                 pedigríes en CSV o en Excel. Nada sale de este equipo.",
            ),
            Section::Grid => (
                "Hacen falta palabras y frases.",
                "Una lista lleva una palabra y su definición en cada línea, y la otra, una frase y su autor. \
                 Los ejemplos traen las dos, y bastan para preparar fichas con su propio vocabulario.",
            ),
            Section::Explorer
            | Section::Games
            | Section::Players
            | Section::Tournaments
            | Section::Analysis => (
                "Todavía no hay partidas.",
                "Descargue las suyas en PGN de Lichess o de Chess.com, o expórtelas de su programa.",
            ),
            Section::Family => (
                "Todavía no hay ningún árbol.",
                "Expórtelo en GEDCOM desde su programa de genealogía.",
            ),
            Section::Population => (
                "Todavía no hay ningún pedigrí.",
                "Vale una hoja de cálculo con las columnas id, padre, madre y sexo.",
            ),
        };
        let body = html! {
            .stack.tight { h2 { (lacking) } p { (where_from) } }
            (invitation(form, self))
        };
        Page::new(self.name(), body)
    }
}
