//! A list that shows a page of its rows, and prints them all.

use maud::{Markup, html};

use crate::answers::family::Page;
use crate::render::Align;
use crate::render::site::parts::{link, table};
use crate::render::site::{Address, Paging, ROWS_A_PAGE};

/// A list of up to so many rows comes whole with each of its pages, for the printer.
const MOST_PRINTED: usize = 1000;
/// What a browser can show at once, when all the rows are asked for.
const MOST_SHOWN: usize = 50_000;

/// The rows of a list that are on the screen.
#[derive(Clone, Copy)]
pub struct Window(pub Paging);

impl Window {
    pub fn size(wants_all: bool) -> usize {
        if wants_all { MOST_SHOWN } else { ROWS_A_PAGE }
    }

    /// The rows that the page needs.
    pub fn page(self) -> Page {
        let (offset, limit) = match self.0.limit_from_start() {
            ..=MOST_PRINTED => (0, MOST_PRINTED + 1),
            _ => (self.0.offset(), self.0.limit()),
        };
        Page { offset, limit }
    }

    /// The same rows, out of a whole list.
    pub(super) fn of<T>(self, rows: &[T]) -> &[T] {
        let Page { offset, limit } = self.page();
        let rest = rows.get(offset..).unwrap_or_default();
        &rest[..rest.len().min(limit)]
    }

    /// `rows` are those of [`Window::page`].
    pub(super) fn list<T>(
        self,
        address: &Address,
        title: &str,
        columns: &[(&str, Align)],
        rows: &[T],
        cells: impl Fn(&T) -> Vec<Markup>,
    ) -> Markup {
        let (paging, page) = (self.0, self.page());
        let from_here = rows
            .get(paging.offset() - page.offset..)
            .unwrap_or_default();
        let shown = paging.shown(from_here);
        let is_whole = page.offset == 0 && rows.len() < page.limit;
        let on_screen = table(title, columns, shown.iter().map(&cells));
        if is_whole && shown.len() == rows.len() {
            return on_screen;
        }
        let all = address
            .without(&["pagina", "pagina-sin-cruce"])
            .with("todas", "si");
        html! {
            div.on-screen[is_whole] { (on_screen) }
            (paging.links(address, from_here.len()))
            @if paging.size < MOST_SHOWN {
                p.whole-list.on-screen { (link(&all, html! { "Ver todas las filas" span.unseen { " de " (title) } })) }
            }
            .on-paper {
                @if is_whole { (table(&format!("{title}, para imprimir"), columns, rows.iter().map(&cells))) }
                @else { p { "Esto es solo una parte de la lista. Para imprimirla entera, pulse antes «Ver todas las filas», o descárguela." } }
            }
        }
    }
}
