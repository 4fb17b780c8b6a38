//! A game's moves, comments and variations, each move a link to its board.

use foldhash::HashMap;
use maud::{Markup, PreEscaped, html};

use crate::answers::chess::{GameView, PlayedMove};
use crate::chess::{BoardQuery, glyph_symbol, judges_move, numbered};
use crate::render::site::Address;

/// A place in the main line or in a variation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cursor {
    pub variation: Option<usize>,
    /// How many of that line's moves have been made.
    plies: usize,
}

impl Cursor {
    pub fn main(plies: usize) -> Cursor {
        Cursor {
            variation: None,
            plies,
        }
    }

    pub fn in_variation(index: usize, plies: usize) -> Cursor {
        let variation = Some(index);
        Cursor { variation, plies }
    }

    /// The variation's place if the game has such a move, and otherwise the view's own ply.
    pub fn shown(view: &GameView, variation: Option<Cursor>) -> Cursor {
        let variation = variation.filter(|cursor| cursor.played(view).is_some());
        variation.unwrap_or(Cursor::main(view.ply))
    }

    pub fn position(self, view: &GameView) -> BoardQuery {
        let fen = self.played(view).and_then(|played| played.fen.as_deref());
        fen.and_then(|fen| fen.parse().ok())
            .unwrap_or(view.board_query)
    }

    /// How many of the main line's moves lead here.
    pub fn main_line_plies(mut self, view: &GameView) -> usize {
        while let Some(index) = self.variation {
            self = Cursor::before_variation(view, index);
        }
        self.plies
    }

    fn before_variation(view: &GameView, index: usize) -> Cursor {
        Cursor {
            variation: view.variations[index].parent,
            plies: view.variations[index].replaces,
        }
    }

    /// The move that this variation stands in place of.
    pub(super) fn way_out(self, view: &GameView) -> Option<Cursor> {
        let before = Cursor::before_variation(view, self.variation?);
        before.next(view).or(Some(before))
    }

    /// The first moves of the variations at hand: those in place of the last move, and then of the next.
    pub(super) fn ways_in(self, view: &GameView) -> Vec<Cursor> {
        let from = |place: Cursor| {
            let all = 0..view.variations.len();
            all.filter(move |&index| Cursor::before_variation(view, index) == place)
        };
        let mut indexes = Vec::new();
        if let Some(plies) = self.plies.checked_sub(1) {
            indexes.extend(from(Cursor { plies, ..self }));
        }
        if let (Some(own), 1) = (self.variation, self.plies) {
            indexes.extend(from(Cursor::before_variation(view, own)).filter(|&index| index > own));
        }
        indexes.extend(from(self));
        let firsts = indexes
            .into_iter()
            .map(|index| Cursor::in_variation(index, 1));
        firsts
            .filter(|first| first.played(view).is_some())
            .collect()
    }

    /// The moves of this line that have been made.
    pub(super) fn made(self, view: &GameView) -> &[PlayedMove] {
        &self.line(view)[..self.plies]
    }

    pub fn address(self, game: &Address) -> Address {
        match self.variation {
            None => game.with("jugada", self.plies),
            Some(index) => game.with("variante", index).with("paso", self.plies),
        }
    }

    fn line(self, view: &GameView) -> &[PlayedMove] {
        match self.variation {
            None => &view.moves,
            Some(index) => view.variations.get(index).map_or(&[], |it| &it.moves),
        }
    }

    /// The move that led here.
    pub fn played(self, view: &GameView) -> Option<&PlayedMove> {
        self.line(view).get(self.plies.checked_sub(1)?)
    }

    pub fn next(self, view: &GameView) -> Option<Cursor> {
        let plies = self.plies + 1;
        (plies <= self.line(view).len()).then_some(Cursor { plies, ..self })
    }

    /// From a variation's first move, that is where it branched off.
    pub fn previous(self, view: &GameView) -> Option<Cursor> {
        let plies = self.plies.checked_sub(1)?;
        let mut cursor = Cursor { plies, ..self };
        while let (Some(index), 0) = (cursor.variation, cursor.plies) {
            cursor = Cursor::before_variation(view, index);
        }
        Some(cursor)
    }
}

/// What is still to be written. Variations nest too deep for recursion.
enum Task {
    /// The moves of a line that follow a place.
    Rest {
        from: Cursor,
        follows_move: bool,
    },
    Open(usize),
    Close,
}

pub fn moves(view: &GameView, current: Cursor, game: &Address) -> Markup {
    let mut branches: HashMap<_, Vec<usize>> = HashMap::default();
    for (index, variation) in view.variations.iter().enumerate() {
        branches
            .entry((variation.parent, variation.replaces))
            .or_default()
            .push(index);
    }
    let start = |variation| Task::Rest {
        from: Cursor {
            variation,
            plies: 0,
        },
        follows_move: false,
    };
    let mut written = comment(view.comment.as_deref()).0;
    let mut tasks = vec![start(None)];
    while let Some(task) = tasks.pop() {
        match task {
            Task::Open(index) => {
                written += r#"<span class="variation">"#;
                written += &comment(view.variations[index].comment.as_deref()).0;
                tasks.extend([Task::Close, start(Some(index))]);
            }
            Task::Close => written += "</span> ",
            Task::Rest { from, follows_move } => {
                let Some(here) = from.next(view) else {
                    continue;
                };
                let played = &from.line(view)[from.plies];
                let label = numbered(played.number, &symbol(view, played), follows_move);
                let link = html! {
                    a href=(here.address(game)) data-step tabindex="-1"
                        aria-current=[(here == current).then_some("step")] { (label) }
                    " " (comment(played.comment.as_deref()))
                };
                written += &link.0;
                let others = branches
                    .remove(&(from.variation, from.plies))
                    .unwrap_or_default();
                tasks.push(Task::Rest {
                    from: here,
                    follows_move: played.comment.is_none() && others.is_empty(),
                });
                tasks.extend(others.into_iter().rev().map(Task::Open));
            }
        }
    }
    html! {
        .movetext data-centered tabindex="0" role="group" aria-label="Jugadas" {
            (PreEscaped(written)) strong { (view.stored.game.outcome.as_str()) }
        }
    }
}

/// Buttons into the variations at hand, and out of the one on show. Each arrow key has one.
pub fn variation_links(view: &GameView, current: Cursor, game: &Address) -> Markup {
    let label = |to: Cursor| {
        to.played(view)
            .map(|played| numbered(played.number, &symbol(view, played), false))
    };
    html! {
        @if !view.variations.is_empty() {
            nav.actions.branches aria-label="Variantes" {
                @for (place, to) in current.ways_in(view).into_iter().enumerate() {
                    a.button id={ "variante-" (place) } href=(to.address(game)) data-step
                        aria-keyshortcuts=[(place == 0).then_some("ArrowDown")] {
                        @if place == 0 { "↓ " } "Variante " (label(to).unwrap_or_default())
                    }
                }
                @if let Some(to) = current.way_out(view) {
                    a.button #salir-de-la-variante href=(to.address(game)) data-step aria-keyshortcuts="ArrowUp" {
                        "↑ Volver a " (label(to).unwrap_or_default())
                    }
                }
            }
        }
    }
}

/// A move with its signs.
fn symbol(view: &GameView, played: &PlayedMove) -> String {
    let mut text = view.letters.spell(played.san.as_deref().unwrap_or("?"));
    for &glyph in &played.glyphs {
        if !judges_move(glyph) {
            text.push(' ');
        }
        text += &glyph_symbol(glyph);
    }
    text
}

fn comment(text: Option<&str>) -> Markup {
    html! { @if let Some(text) = text { span.comment { (text) } " " } }
}
