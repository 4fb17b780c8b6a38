//! A long list, a page at a time.

use maud::{Markup, html};

use super::address::Address;

pub const ROWS_A_PAGE: usize = 50;

#[derive(Clone, Copy)]
pub struct Paging {
    /// The parameter that has the page's number.
    pub field: &'static str,
    /// Pages are numbered from 1.
    pub number: usize,
    pub size: usize,
}

impl Paging {
    pub const LAST: usize = 1_000_000;

    pub fn offset(self) -> usize {
        (self.number - 1) * self.size
    }

    /// One more than is shown, which tells whether another page follows.
    pub fn limit(self) -> usize {
        self.size + 1
    }

    /// The limit for a question that always starts from its first row.
    pub fn limit_from_start(self) -> usize {
        self.offset() + self.limit()
    }

    /// The rows from this page's first on, out of those from the very first.
    pub fn skip<T>(self, rows: &[T]) -> &[T] {
        rows.get(self.offset()..).unwrap_or_default()
    }

    pub(super) fn shown<T>(self, rows: &[T]) -> &[T] {
        &rows[..rows.len().min(self.size)]
    }

    /// `rows` counts from this page's first, and may pass its last.
    pub(super) fn links(self, address: &Address, rows: usize) -> Markup {
        let has_more = rows > self.size;
        let page = |number: usize| address.with(self.field, number);
        html! {
            @if self.number > 1 || has_more {
                nav.pages aria-label="Páginas" {
                    @if self.number > 1 {
                        a.button id={ (self.field) "-anterior" } rel="prev"
                            href=(page(self.number - 1)) { "← Anterior" }
                    }
                    span { "Página " (self.number) }
                    @if has_more {
                        a.button id={ (self.field) "-siguiente" } rel="next"
                            href=(page(self.number + 1)) { "Siguiente →" }
                    }
                }
            }
        }
    }
}
