//! Población: a herd's report, what can't be true in it, and whom to mate.

use maud::{Markup, html};

use super::family::person_link;
use super::parts::{cell, download, figure, picture, table, tabs, tiles};
use super::{Address, Command, Form, Page, Paging};
use crate::answers::family::{
    Finding, HerdReport, Inbreeding, LikelySame, MatingPlan, MeanKinship, References, StoredPerson,
};
use crate::family::{Coefficient, KnownShare};
use crate::render::Align::{self, Left, Right};
use crate::render::family::{capitalized, decimal, herd_figures, herd_svg, plan_founders};

/// What the command calls a pasted group.
pub const GROUP_FILE: &str = "grupo.txt";

/// Each list starts at the page on show, and the plan at its first mating.
pub enum Findings {
    Herd(HerdReport),
    Checks(Vec<Finding>),
    Duplicates(Vec<LikelySame>),
    Inbreeding(Vec<Inbreeding>),
    MeanKinship(Vec<MeanKinship>),
    Mates(Vec<Inbreeding>),
    Plan(MatingPlan),
}

/// One of the section's tabs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Herd,
    Checks,
    Duplicates,
    Inbreeding,
    MeanKinship,
    Mates,
    Plan,
}

impl Tab {
    const ALL: [Tab; 7] = [
        Tab::Herd,
        Tab::Checks,
        Tab::Duplicates,
        Tab::Inbreeding,
        Tab::MeanKinship,
        Tab::Mates,
        Tab::Plan,
    ];

    /// The tab's value of `vista`, its label, and its command.
    fn names(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Tab::Herd => ("", "Resumen", "resumen"),
            Tab::Checks => ("comprobar", "Comprobaciones", "comprobar"),
            Tab::Duplicates => ("duplicados", "Duplicados", "duplicados"),
            Tab::Inbreeding => ("consanguinidad", "Consanguinidad", "consanguinidad"),
            Tab::MeanKinship => ("coancestria", "Coancestría", "coancestria"),
            Tab::Mates => ("", "Mejores parejas", "parejas"),
            Tab::Plan => ("plan", "Plan de cruces", "cruces"),
        }
    }

    fn path(self) -> &'static str {
        match self {
            Tab::Mates | Tab::Plan => "/cruces",
            _ => "/poblacion",
        }
    }

    fn has_group(self) -> bool {
        !matches!(self, Tab::Checks | Tab::Duplicates)
    }
}

pub fn population(
    form: &Form,
    current: Tab,
    findings: Option<&Findings>,
    references: &References,
    paging: Paging,
) -> Page {
    let address = &form.address;
    let views = Tab::ALL.map(|tab| {
        let (name, label, _) = tab.names();
        let to = address.at(tab.path(), &["grupo"]).with("vista", name);
        (to, label, tab == current)
    });
    let lists = Lists {
        form,
        address,
        references,
        paging,
    };
    let body = html! {
        (tabs("Población", views))
        @if current.has_group() { (questions(form, current)) }
        @else if address.get("grupo").is_some() { p.notice { "Esta vista mira a todos, no solo al grupo." } }
        @if let Some(findings) = findings { section.card { (lists.of(findings)) } }
    };
    let command = findings.map(|findings| {
        let (.., name) = current.names();
        let mut command = Command::new("familia").words(name);
        if let (Findings::Mates(_), Some(person)) = (findings, address.get("persona")) {
            command = command.argument(person);
        }
        if current.has_group() && address.get("grupo").is_some() {
            command = command.option("grupo", GROUP_FILE);
        }
        match findings {
            Findings::Herd(_) => command,
            Findings::Plan(_) => command.options(address, &["max-por-macho", "min-conocido"]),
            Findings::Mates(_) => command.options(address, &["min-conocido"]).paged(paging),
            _ => command.paged(paging),
        }
    });
    Page::new("Población", body).same_as(command)
}

fn questions(form: &Form, tab: Tab) -> Markup {
    let group = form.address.get("grupo");
    let usual = KnownShare::USUAL_LEAST.to_string();
    let least_known = || {
        form.text(
            "min-conocido",
            "Ascendencia conocida del macho, como poco",
            &usual,
        )
    };
    form.posted(tab.path(), "card tight", html! {
            (form.hidden(&["vista"]))
            @if tab == Tab::Mates {
                .inline { (form.person("persona", "Para quién", None)) (least_known()) button.button.main { "Buscar" } }
            } @else if tab == Tab::Plan {
                .inline { (form.text("max-por-macho", "Hembras por macho, como mucho", "sin límite")) (least_known()) button.button.main { "Planear" } }
            }
            details #desplegable open[form.has_fault_in("grupo")] {
                summary { "Grupo: " (if group.is_some() { "el de la lista" } else { "todos" }) }
                .stack {
                    (form.lines("grupo", "Nombres o ids, uno por línea; en blanco, todos", ""))
                    .actions {
                        button.button #agrupar { "Aplicar" }
                        @if group.is_some() {
                            (download(&form.address.at("/poblacion", &["grupo"]).with("salida", "txt"), GROUP_FILE))
                        }
                    }
                }
            }
    })
}

struct Lists<'a> {
    form: &'a Form,
    address: &'a Address,
    references: &'a References,
    paging: Paging,
}

impl Lists<'_> {
    fn of(&self, findings: &Findings) -> Markup {
        match findings {
            Findings::Herd(herd) => self.herd(herd),
            Findings::Checks(faults) if faults.is_empty() => {
                html! { p.lead { "No se ve nada imposible." } }
            }
            Findings::Checks(faults) => self.list(
                "Lo que no puede ser verdad",
                &[("Quiénes", Left), ("Motivo", Left)],
                faults,
                |it| vec![self.people(&it.people), cell(capitalized(&it.reason))],
            ),
            Findings::Duplicates(pairs) => self.list(
                "Parecen la misma persona",
                &[("Registros", Left), ("Motivo", Left), ("Unir", Right)]
                    [..2 + usize::from(self.form.can_change)],
                pairs,
                |it| {
                    vec![
                        self.people([&it.a.who, &it.b.who]),
                        cell(capitalized(&it.reason)),
                        super::edits::join_button(self.form, it),
                    ]
                },
            ),
            Findings::Inbreeding(ranked) => self.ranking(
                "De más a menos consanguíneos",
                "Consanguinidad",
                ranked,
                |it| (&it.who, it.coefficient),
            ),
            Findings::MeanKinship(ranked) => self.ranking(
                "Los menos emparentados con el grupo",
                "Coancestría media",
                ranked,
                |it| (&it.who, it.mean),
            ),
            Findings::Mates(ranked) => self.ranking(
                "Las mejores parejas",
                "Consanguinidad de la cría",
                ranked,
                |it| (&it.who, it.coefficient),
            ),
            Findings::Plan(plan) => self.plan(plan),
        }
    }

    fn herd(&self, herd: &HerdReport) -> Markup {
        let figures = herd_figures(herd).map(|(name, value)| (name, cell(figure(value))));
        html! {
            .heading { h2 { "Resumen" } (download(&self.address.with("salida", "pdf"), "Gráfico en PDF")) }
            .roomy { (tiles(&figures)) }
            (picture("Consanguinidad por generación", &herd_svg(herd)))
        }
    }

    fn plan(&self, plan: &MatingPlan) -> Markup {
        let columns = [
            ("Hembra", Left),
            ("Macho", Left),
            ("Consanguinidad de la cría", Right),
        ];
        let list = self.list(
            "Un macho para cada hembra",
            &columns,
            self.paging.skip(&plan.matings),
            |it| {
                vec![
                    self.people([&it.female]),
                    self.people([&it.male]),
                    cell(decimal(it.inbreeding)),
                ]
            },
        );
        let figures = [
            ("Cruces", cell(figure(plan.matings.len()))),
            ("Consanguinidad media", cell(decimal(plan.mean_inbreeding))),
            ("La que habría al azar", cell(decimal(plan.at_random))),
        ];
        html! {
            (tiles(&figures))
            @if let Some(founders) = plan_founders(plan) { p { (founders) } }
            (list)
        }
    }

    fn ranking<T>(
        &self,
        title: &str,
        measure: &str,
        rows: &[T],
        parts: impl Fn(&T) -> (&StoredPerson, Coefficient),
    ) -> Markup {
        self.list(
            title,
            &[("Individuo", Left), (measure, Right)],
            rows,
            |row| {
                let (who, value) = parts(row);
                vec![self.people([who]), cell(decimal(value))]
            },
        )
    }

    fn list<T>(
        &self,
        title: &str,
        columns: &[(&str, Align)],
        rows: &[T],
        row: impl Fn(&T) -> Vec<Markup>,
    ) -> Markup {
        html! {
            h2 { (title) }
            (table(title, columns, self.paging.shown(rows).iter().map(row)))
            (self.paging.links(self.address, rows.len()))
        }
    }

    fn people<'p>(&self, people: impl IntoIterator<Item = &'p StoredPerson>) -> Markup {
        html! { @for who in people { p { (person_link(who, self.references)) } } }
    }
}
