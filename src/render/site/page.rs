//! What every page has around its own content.

use std::path::Path;

use maud::{DOCTYPE, Markup, html};

use super::command::Command;
use super::form::Form;
use super::parts::sentence;
use super::section::Section;
use crate::DEFAULT_DATABASE;
use crate::text::{is_unsafe, shell_word};

pub struct Page {
    title: String,
    body: Markup,
    commands: Vec<Command>,
    has_own_heading: bool,
}

/// What a page shows that is not its own.
pub struct Frame<'a> {
    pub section: Section,
    /// `None` for the examples.
    pub database: Option<&'a Path>,
    pub form: &'a Form,
    pub notices: &'a [String],
}

impl Page {
    pub(super) fn new(title: impl Into<String>, body: Markup) -> Page {
        Page {
            title: title.into(),
            body,
            commands: Vec::new(),
            has_own_heading: false,
        }
    }

    pub(super) fn with_own_heading(mut self) -> Page {
        self.has_own_heading = true;
        self
    }

    pub(super) fn same_as(mut self, commands: impl IntoIterator<Item = Command>) -> Page {
        self.commands.extend(commands);
        self
    }

    pub fn failure(title: &str, reason: &str) -> Page {
        Page::new(title, html! { p.fault role="alert" { (sentence(reason)) } })
    }

    pub fn in_frame(&self, frame: &Frame) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="es" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content";
                    meta name="color-scheme" content="light dark";
                    title { (self.title) " · trivium" }
                    link rel="icon" href="/icono.svg";
                    link rel="stylesheet" href="/site.css";
                    link rel="stylesheet" href="/views.css";
                    script type="module" src="/site.js" {}
                }
                body {
                    a.skip href="#contenido" { "Saltar al contenido" }
                    (header(frame))
                    p #espera role="status" {}
                    main #contenido tabindex="-1" {
                        @if !self.has_own_heading { h1 { (self.title) } }
                        @for fault in frame.form.unshown_faults() { .fault role="alert" { (fault) } }
                        @for notice in frame.notices { p.notice { (sentence(notice)) } }
                        (self.body)
                        (self.terminal(frame))
                    }
                }
            }
        };
        made_inert(page)
    }

    fn terminal(&self, frame: &Frame) -> Markup {
        html! {
            @if !self.commands.is_empty() && !frame.form.has_faults() {
                aside.terminal aria-labelledby="terminal" {
                    h2 #terminal {
                        "Lo mismo, en la terminal"
                        @if frame.database.is_none() { ", tras «tool import --ejemplos»" }
                    }
                    @for command in &self.commands { (command_line(command, frame.database)) }
                }
            }
        }
    }
}

fn header(frame: &Frame) -> Markup {
    html! {
        header {
            a.brand href="/" {
                img src="/icono.svg" alt="" width="28" height="28";
                "trivium"
                @if frame.database.is_none() { span.badge { "ejemplos" } }
            }
            nav aria-label="Secciones" {
                @for section in Section::ALL {
                    a href=(section.path())
                        aria-current=[(section == frame.section).then_some("page")] {
                        (section.name())
                    }
                }
            }
        }
    }
}

pub(super) fn command_line(command: &Command, database: Option<&Path>) -> Markup {
    let named = database.filter(|path| *path != DEFAULT_DATABASE);
    html! {
        .command {
            code {
                "tool "
                @if let Some(path) = named { "--db " (shell_word(&path.to_string_lossy())) " " }
                (command.0)
            }
            button type="button" data-copy { "Copiar" }
        }
    }
}

/// maud escapes markup. This sees to the characters that would reorder the text around them.
pub(super) fn made_inert(markup: Markup) -> String {
    let is_replaced = |c: char| is_unsafe(c) && !c.is_ascii_whitespace();
    markup.0.replace(is_replaced, "\u{fffd}")
}
