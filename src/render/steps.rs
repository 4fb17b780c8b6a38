//! The steps of the three algorithms, in words.

use anyhow::Result;

use super::Align::{Left, Right};
use super::family::in_full;
use super::{Align, Front, Output, Render, Text};
use crate::answers::steps::{
    Action, BoardSort, Cut, End, FamilySearch, ScoreProbe, ScoreSteps, SearchLevel, SortStretch,
};
use crate::text::counted;

/// A line of the terminal shows no more of a stretch.
const MOST_SCORES_IN_LINE: usize = 16;

pub const PROBE_COLUMNS: [(&str, Align); 6] = [
    ("Paso", Right),
    ("Inicio", Right),
    ("Fin", Right),
    ("Medio", Right),
    ("Puntuación", Right),
    ("Qué se hace", Left),
];

pub fn notice(cut: &Cut, front: Front) -> String {
    match cut {
        Cut::Steps { shown, all } => format!("se muestran los primeros {shown} pasos de {all}"),
        Cut::SortedBoards { shown, all } => format!(
            "se muestran {shown} de los {all} tableros{}",
            front.pick("; --limite pide más, y --muestra 12 ordena solo doce", "")
        ),
        Cut::PeopleInLevel { shown } => {
            format!("de cada nivel se nombran como mucho {shown} personas")
        }
        Cut::BoardsToSort { most } => {
            format!("para ver sus pasos se ordenan solo los primeros {most} tableros")
        }
    }
}

/// The cells under [`PROBE_COLUMNS`]. `wanted` is the score that is being searched for.
pub fn probe_cells(number: usize, probe: &ScoreProbe, wanted: i32) -> Vec<String> {
    let middle = probe.middle;
    let decision = match probe.score < wanted {
        true => format!("es menor: inicio pasa a {}", middle + 1),
        false => format!("no es menor: fin pasa a {middle}"),
    };
    let figures = [number, probe.start, probe.end, middle].map(|it| it.to_string());
    [&figures[..], &[probe.score.to_string(), decision]].concat()
}

impl Render for ScoreSteps {
    fn render(self, out: &mut Output) -> Result<()> {
        let rows = self.probes.iter().zip(1..);
        let rows = rows.map(|(probe, number)| probe_cells(number, probe, self.search.score));
        let mut text = Text::table_or("No hay ningún tablero.", &PROBE_COLUMNS, rows);
        text.end().line(format!(
            "El tramo queda vacío tras {}.",
            counted(self.probes.len(), "paso", "pasos")
        ));
        text.line(self.search.sentence());
        out.object(&self, text)
    }
}

impl BoardSort {
    pub fn sentence(&self) -> String {
        format!(
            "Ordenar {} ha costado {}; n·log₂ n es {:.0}.",
            counted(self.count, "tablero", "tableros"),
            counted(self.comparisons, "comparación", "comparaciones"),
            self.bound
        )
    }
}

impl Render for BoardSort {
    fn render(self, out: &mut Output) -> Result<()> {
        let mut text = Text::default();
        for step in &self.steps {
            text.line(stretch_line(step));
        }
        if !self.steps.is_empty() {
            text.end();
        }
        for board in &self.boards {
            text.line(board.line());
        }
        text.end().line(self.sentence());
        out.object(&self, text)
    }
}

/// Indented by its depth. A bar shows where a stretch is split.
fn stretch_line(step: &SortStretch) -> String {
    let SortStretch {
        start, middle, end, ..
    } = *step;
    let mut scores = Vec::from_iter(
        step.scores
            .iter()
            .take(MOST_SCORES_IN_LINE)
            .map(i32::to_string),
    );
    let is_cut = scores.len() < end - start;
    let verb = match step.action {
        Action::Split => "parte ",
        Action::Merge => "mezcla",
    };
    if step.action == Action::Split && middle - start < scores.len() {
        scores.insert(middle - start, "|".to_owned());
    }
    scores.extend(is_cut.then(|| "…".to_owned()));
    format!(
        "{}{verb} [{start}, {end}): {}",
        "  ".repeat(step.depth),
        scores.join(" ")
    )
}

impl FamilySearch {
    pub fn origin(&self, level: &SearchLevel) -> &str {
        match level.end {
            End::A => &self.relationship.a.person.name,
            End::B => &self.relationship.b.person.name,
        }
    }
}

impl Render for FamilySearch {
    fn render(self, out: &mut Output) -> Result<()> {
        let mut text = Text::from(
            "La búsqueda sale de las dos personas, y avanza por el lado que ha visto menos.",
        );
        for level in &self.levels {
            let mut names = Vec::from_iter(level.people.iter().map(|who| who.person.label()));
            match level.count - names.len() {
                0 if names.is_empty() => names.push("nadie más".to_owned()),
                0 => {}
                others => names.push(format!("y {others} más")),
            }
            text.line(format!(
                "  Nivel {} desde {}: {}",
                level.depth,
                self.origin(level),
                names.join(", ")
            ));
            if let Some(who) = &level.meeting {
                text.line(format!(
                    "Los dos lados se encuentran en {}.",
                    who.person.label()
                ));
            }
        }
        text.end().append(in_full(&self.relationship));
        out.object(&self, text)
    }
}
