//! Población: a herd's report, what can't be true in it, and whom to mate.

mod findings;
mod forms;
mod lists;

use maud::html;

pub use self::lists::Window;
use super::parts::tabs;
use super::{Address, Command, Form, Page};
use crate::answers::family::{
    Contributions, Criteria, FilterColumns, Finding, HerdReport, Inbreeding, LikelySame,
    MatingPlan, MeanKinship, References, StoredPerson,
};
use crate::render::family::herd::chosen_by;

/// What the commands call the pasted lists.
pub const GROUP_FILE: &str = "grupo.txt";
pub const QUOTAS_FILE: &str = "cupos.csv";
/// A column's key follows this in the name of the field that filters by it.
pub const COLUMN_FIELD: &str = "donde.";

const BREEDERS: [&str; 2] = ["min-conocido", "con-bajas"];

/// Each list has the rows of its [`Window::page`].
pub enum Findings {
    Herd(Box<HerdReport>),
    Checks(Vec<Finding>),
    Duplicates(Vec<LikelySame>),
    Inbreeding(Vec<Inbreeding>),
    MeanKinship(Vec<MeanKinship>),
    Mates(Vec<Inbreeding>),
    Contributions(Contributions),
    Plan(MatingPlan),
}

impl Findings {
    /// Those whom the lists name.
    pub fn people(&self) -> Vec<&StoredPerson> {
        match self {
            Findings::Herd(herd) => Vec::from_iter(herd.ancestors.iter().map(|it| &it.who)),
            Findings::Checks(faults) => Vec::from_iter(faults.iter().flat_map(|it| &it.people)),
            Findings::Duplicates(pairs) => {
                Vec::from_iter(pairs.iter().flat_map(|it| [&it.a.who, &it.b.who]))
            }
            Findings::Inbreeding(ranked) | Findings::Mates(ranked) => {
                Vec::from_iter(ranked.iter().map(|it| &it.who))
            }
            Findings::MeanKinship(ranked) => Vec::from_iter(ranked.iter().map(|it| &it.who)),
            Findings::Contributions(answer) => {
                Vec::from_iter(answer.males.iter().map(|it| &it.who))
            }
            Findings::Plan(plan) => {
                Vec::from_iter(plan.matings.iter().flat_map(|it| [&it.female, &it.male]))
            }
        }
    }
}

pub struct View {
    pub tab: Tab,
    pub findings: Option<Findings>,
    pub criteria: Criteria,
    pub columns: FilterColumns,
    pub references: References,
    pub window: Window,
    /// On a plan's second list.
    pub unmated: Window,
}

/// One of the section's tabs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Herd,
    Ancestors,
    Inbreeding,
    MeanKinship,
    Mates,
    Contributions,
    Plan,
    Checks,
    Duplicates,
}

impl Tab {
    const ALL: [Tab; 9] = [
        Tab::Herd,
        Tab::Ancestors,
        Tab::Inbreeding,
        Tab::MeanKinship,
        Tab::Mates,
        Tab::Contributions,
        Tab::Plan,
        Tab::Checks,
        Tab::Duplicates,
    ];

    pub fn at(address: &Address) -> Tab {
        let named = |view| {
            let mut here = Tab::ALL
                .into_iter()
                .filter(|tab| tab.path() == address.path());
            here.find(|tab| tab.names().0 == view)
        };
        let asked = address.get("vista").and_then(named);
        asked.or(named("")).unwrap_or(Tab::Herd)
    }

    /// The tab's value of `vista`, its label, and its command.
    fn names(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Tab::Herd => ("", "Resumen", "resumen"),
            Tab::Ancestors => ("ancestros", "Ancestros", "resumen"),
            Tab::Checks => ("comprobar", "Comprobaciones", "comprobar"),
            Tab::Duplicates => ("duplicados", "Duplicados", "duplicados"),
            Tab::Inbreeding => ("consanguinidad", "Consanguinidad", "consanguinidad"),
            Tab::MeanKinship => ("coancestria", "Coancestría", "coancestria"),
            Tab::Mates => ("", "Mejores parejas", "parejas"),
            Tab::Contributions => ("contribuciones", "Contribuciones", "contribuciones"),
            Tab::Plan => ("plan", "Plan de cruces", "cruces"),
        }
    }

    fn is_of_breeders(self) -> bool {
        matches!(self, Tab::Mates | Tab::Contributions | Tab::Plan)
    }

    fn path(self) -> &'static str {
        if self.is_of_breeders() {
            "/cruces"
        } else {
            "/poblacion"
        }
    }

    pub fn has_selection(self) -> bool {
        !matches!(self, Tab::Checks | Tab::Duplicates)
    }

    /// With the same animals as the page at `from`.
    fn address(self, from: &Address) -> Address {
        let mut kept = selection_fields(from);
        kept.extend(BREEDERS);
        from.at(self.path(), &kept).with("vista", self.names().0)
    }
}

/// Those of an address's parameters that say which animals.
fn selection_fields(address: &Address) -> Vec<&str> {
    let names = address.parameters().iter().map(|(name, _)| name.as_str());
    let selects = |name: &&str| {
        ["grupo", "vivos", "nacidos", "donde"].contains(name) || name.starts_with(COLUMN_FIELD)
    };
    names.filter(selects).collect()
}

pub fn population(form: &Form, view: &View) -> Page {
    let (address, current) = (&form.address, view.tab);
    let views = Tab::ALL.map(|tab| (tab.address(address), tab.names().1, tab == current));
    let body = html! {
        .population {
            (tabs("Población", views))
            @if current.has_selection() {
                (forms::questions(form, view))
                p.on-paper { "Animales: " (chosen_by(&view.criteria)) "." }
            } @else if !selection_fields(address).is_empty() {
                p.notice { "Esta vista mira a todos, sin el grupo ni los filtros." }
            }
            @if let Some(findings) = &view.findings { (findings::shown(form, view, findings)) }
        }
    };
    let command = view.findings.as_ref().map(|_| command(address, view));
    Page::new("Población", body).same_as(command)
}

fn command(address: &Address, view: &View) -> Command {
    let tab = view.tab;
    let mut command = Command::new("familia").words(tab.names().2);
    if let (Tab::Mates, Some(person)) = (tab, address.get("persona")) {
        command = command.argument(person);
    }
    let with_list = |command: Command, field, pasted| match address.get(field) {
        Some(_) => {
            let chosen = address.attachment(field).and_then(|it| it.file_name());
            command.option(field, chosen.unwrap_or(pasted))
        }
        None => command,
    };
    if tab.has_selection() {
        command = with_list(command, "grupo", GROUP_FILE).options(address, &["vivos", "nacidos"]);
        command = view
            .criteria
            .conditions
            .iter()
            .fold(command, |so_far, it| so_far.option("donde", it));
    }
    if tab.is_of_breeders() {
        command = command.options(address, &BREEDERS);
    }
    match tab {
        Tab::Herd | Tab::Ancestors => command,
        Tab::Contributions => command.options(address, &["valor", "max-coancestria"]),
        Tab::Plan => {
            let command = command.options(address, &["max-por-macho", "max-f", "misma"]);
            with_list(command, "cupos", QUOTAS_FILE)
        }
        _ => command.paged(view.window.0),
    }
}
