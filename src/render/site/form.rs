//! Fields that keep what was typed, each with its error beside it.

use std::fmt::Display;

use maud::{Markup, html};

use super::address::{Address, Attachment};
use super::parts::{link, sentence};
use crate::formats::limits;

/// The most that a form may bring: twice the largest list that is read.
pub const MOST_FORM_BYTES: usize = 2 * limits::LIST_BYTES;

pub struct Form {
    pub address: Address,
    /// Whether the site takes changes.
    pub can_change: bool,
    /// The stored paths that the filter of games offers.
    pub game_files: Vec<String>,
    faults: Vec<Fault>,
}

struct Fault {
    field: String,
    message: Markup,
    /// A fault that finds no field on the page goes at its top.
    is_shown: std::cell::Cell<bool>,
}

impl Form {
    pub fn new(address: Address, can_change: bool) -> Form {
        let faults = Vec::new();
        Form {
            address,
            can_change,
            game_files: Vec::new(),
            faults,
        }
    }

    pub fn fail(&mut self, field: &str, message: impl Display) {
        self.fail_with(field, html! { (sentence(&message.to_string())) });
    }

    pub fn fail_with(&mut self, field: &str, message: Markup) {
        self.faults.push(Fault {
            field: field.to_owned(),
            message,
            is_shown: false.into(),
        });
    }

    pub fn has_faults(&self) -> bool {
        !self.faults.is_empty()
    }

    pub fn has_fault_in(&self, field: &str) -> bool {
        self.faults.iter().any(|fault| fault.field == field)
    }

    pub(super) fn unshown_faults(&self) -> impl Iterator<Item = &Markup> {
        let unshown = self.faults.iter().filter(|fault| !fault.is_shown.get());
        unshown.map(|fault| &fault.message)
    }

    pub(super) fn text(&self, name: &str, label: &str, example: &str) -> Markup {
        self.text_with(name, label, example, self.address.get(name))
    }

    /// The field shows `value` if nothing was typed.
    pub(super) fn text_with(
        &self,
        name: &str,
        label: &str,
        example: &str,
        value: Option<&str>,
    ) -> Markup {
        self.text_showing(name, label, example, self.address.get(name).or(value))
    }

    /// The field shows `value`, whatever the address has.
    pub(super) fn text_showing(
        &self,
        name: &str,
        label: &str,
        example: &str,
        value: Option<&str>,
    ) -> Markup {
        let (is_invalid, described_by) = self.fault_marks(name);
        let control = html! {
            input id=(name) name=(name) value=[value]
                placeholder=(example) autocomplete="off" autocapitalize="off" spellcheck="false"
                aria-invalid=[is_invalid] aria-describedby=[described_by];
        };
        self.field(name, label, control)
    }

    /// The browser offers some values, and takes any other too.
    pub(super) fn suggesting(
        &self,
        name: &str,
        label: &str,
        example: &str,
        values: &[String],
    ) -> Markup {
        let (is_invalid, described_by) = self.fault_marks(name);
        let list = format!("{name}-valores");
        let control = html! {
            input id=(name) name=(name) value=[self.address.get(name)] list=(list)
                placeholder=(example) autocomplete="off" autocapitalize="off" spellcheck="false"
                aria-invalid=[is_invalid] aria-describedby=[described_by];
            datalist id=(list) { @for value in values { option value=(value) {} } }
        };
        self.field(name, label, control)
    }

    /// The script fills its list as a name is typed. `shown` takes the place of what was typed.
    pub(super) fn person(&self, name: &str, label: &str, shown: Option<&str>) -> Markup {
        let (is_invalid, described_by) = self.fault_marks(name);
        let list = format!("{name}-lista");
        let control = html! {
            input id=(name) name=(name) value=[shown.or(self.address.get(name))]
                role="combobox" aria-autocomplete="list" aria-expanded="false" aria-controls=(list)
                autocomplete="off" spellcheck="false"
                aria-invalid=[is_invalid] aria-describedby=[described_by];
            ul id=(list) role="listbox" aria-label="Sugerencias" {}
        };
        self.field(name, label, control)
    }

    /// A list that is pasted, or else chosen as a file. Its form must be [`Form::posted`].
    pub(super) fn lines(&self, name: &str, label: &str, example: &str) -> Markup {
        if self.file_name(name).is_some() {
            return self.file(name, label);
        }
        let (is_invalid, described_by) = self.fault_marks(name);
        let chooser = format!("{name}-fichero");
        let control = html! {
            // A browser drops the first line end, so this one keeps the user's.
            textarea id=(name) name=(name) rows="8" placeholder=(example)
                aria-invalid=[is_invalid] aria-describedby=[described_by] {
                "\n" (self.address.get(name).unwrap_or_default())
            }
            label for=(chooser) { "O elija un fichero" }
            input type="file" id=(chooser) name=(name);
        };
        self.field(name, label, control)
    }

    /// A chooser of one file, which stays chosen from page to page. Its form must be [`Form::posted`].
    pub(super) fn file(&self, name: &str, label: &str) -> Markup {
        let (is_invalid, described_by) = self.fault_marks(name);
        let control = html! {
            @if let Some(chosen) = self.file_name(name) {
                p.path { "Se usa «" (chosen) "». " (link(&self.address.without(&[name]), "Dejar de usarlo")) }
                (self.hidden(&[name]))
            }
            input type="file" id=(name) name=(name) aria-invalid=[is_invalid] aria-describedby=[described_by];
        };
        self.field(name, label, control)
    }

    /// A form for a view, whose fields travel in the request's body.
    pub(super) fn posted(&self, path: &str, class: &str, fields: Markup) -> Markup {
        post_form(&Address::of(path), class, fields)
    }

    /// A form that makes a change, or nothing if the site takes none. `action`'s parameters go with it.
    pub(super) fn change(&self, action: &Address, class: &str, fields: Markup) -> Markup {
        html! { @if self.can_change { (post_form(action, class, fields)) } }
    }

    /// A change that takes one press. `subject` tells it from its neighbours for a screen reader.
    pub(super) fn change_button(&self, action: &Address, label: &str, subject: &str) -> Markup {
        let button = html! { button.button { (label) span.unseen { " " (subject) } } };
        self.change(action, "press", button)
    }

    fn file_name(&self, name: &str) -> Option<&str> {
        self.address
            .attachment(name)
            .and_then(Attachment::file_name)
    }

    /// Each choice is a value and its label. The first is taken if none was chosen.
    pub(super) fn choice(&self, name: &str, label: &str, choices: &[(&str, &str)]) -> Markup {
        let (is_invalid, described_by) = self.fault_marks(name);
        let chosen = self.address.get(name);
        let unlisted = chosen.filter(|&chosen| choices.iter().all(|it| it.0 != chosen));
        let control = html! {
            select id=(name) name=(name) aria-invalid=[is_invalid] aria-describedby=[described_by] {
                @for &(value, label) in choices {
                    option value=(value) selected[chosen == Some(value)] { (label) }
                }
                @if let Some(value) = unlisted { option selected { (value) } }
            }
        };
        self.field(name, label, control)
    }

    pub(super) fn switch(&self, name: &str, label: &str) -> Markup {
        let is_on = self.address.get(name).is_some();
        html! {
            .field {
                label.switch {
                    input type="checkbox" id=(name) name=(name) value="si" checked[is_on];
                    (label)
                }
                (self.fault(name))
            }
        }
    }

    /// Carries parameters that have no field on to the next view.
    pub(super) fn hidden(&self, names: &[&str]) -> Markup {
        html! {
            @for (name, value) in self.address.at("", names).parameters() {
                input type="hidden" name=(name) value=(value);
            }
        }
    }

    fn field(&self, name: &str, label: &str, control: Markup) -> Markup {
        html! { .field { label for=(name) { (label) } (control) (self.fault(name)) } }
    }

    fn fault_marks(&self, name: &str) -> (Option<&str>, Option<String>) {
        let is_invalid = self.has_fault_in(name).then_some("true");
        (is_invalid, is_invalid.map(|_| format!("{name}-error")))
    }

    fn fault(&self, name: &str) -> Markup {
        let faults = self.faults.iter().filter(|fault| fault.field == name);
        let faults: Vec<_> = faults.inspect(|it| it.is_shown.set(true)).collect();
        html! {
            @if let Some(fault) = faults.first() {
                .fault id={ (name) "-error" } role="alert" { (fault.message) }
            }
        }
    }
}

fn post_form(action: &Address, class: &str, fields: Markup) -> Markup {
    html! {
        form class=(class) method="post" enctype="multipart/form-data" action=(action) data-most=(MOST_FORM_BYTES) {
            (fields)
        }
    }
}
