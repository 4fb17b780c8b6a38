//! Where games leave a repertoire, in tables.

use anyhow::Result;

use crate::answers::chess::{ComparedMove, Comparison};
use crate::chess::{Letters, Standing};
use crate::render::Align::{Left, Right};
use crate::render::chess::players::points;
use crate::render::{Format, Output, Render, Text};
use crate::text::{counted, listed};

impl Render for Comparison {
    fn render(self, out: &mut Output) -> Result<()> {
        let text = if self.is_about_rival() {
            replies(&self)
        } else {
            exits(&self)
        };
        match out.format {
            // A spreadsheet wants a row for each move.
            Format::Csv | Format::Excel => out.list(self.moves(), Text::default),
            Format::Text | Format::Json => out.object(&self, text),
        }
    }
}

pub fn repertoire_heading(comparison: &Comparison) -> String {
    let side = comparison.color.fold_wb("blancas", "negras");
    let [players, rivals] = [&comparison.players, &comparison.rivals].map(|it| listed(it, "o"));
    match (players.is_empty(), rivals.is_empty()) {
        (true, _) => format!("Lo que juega {rivals} contra el repertorio de {side}"),
        (_, true) => format!("{players} y su repertorio de {side}"),
        _ => format!("{players} y su repertorio de {side}, contra {rivals}"),
    }
}

fn opening_lines(comparison: &Comparison) -> Text {
    let mut text = Text::default();
    text.heading(repertoire_heading(comparison));
    text.line(format!(
        "{} desde la posición inicial; el repertorio tiene {}.",
        counted(comparison.games.len(), "partida", "partidas"),
        counted(comparison.positions, "posición", "posiciones"),
    ));
    text
}

fn exits(comparison: &Comparison) -> Text {
    let mut text = opening_lines(comparison);
    text.line(format!(
        "Sale el jugador en {}, sale el rival en {} y no sale nadie en {}.",
        comparison.left_by_player.len(),
        comparison.left_by_rival.len(),
        comparison.never_left.len(),
    ));
    for (is_own, heading) in [
        (true, "Dónde sale el jugador"),
        (false, "Dónde salen los rivales"),
    ] {
        let moves = Vec::from_iter(comparison.exits.iter().filter(|it| it.is_own == is_own));
        if !moves.is_empty() {
            text.end().line(heading);
            add_table(
                &mut text,
                comparison.letters,
                &moves,
                "Previsto",
                spelled_options,
            );
        }
    }
    text
}

fn replies(comparison: &Comparison) -> Text {
    let mut text = opening_lines(comparison);
    let moves = Vec::from_iter(&comparison.replies);
    if !moves.is_empty() {
        text.end();
        add_table(
            &mut text,
            comparison.letters,
            &moves,
            "Respuesta",
            planned_answer,
        );
        text.line("Los puntos son los que sacaron sus oponentes.");
    }
    text
}

fn add_table(
    text: &mut Text,
    letters: Letters,
    moves: &[&ComparedMove],
    heading: &str,
    plan: fn(&ComparedMove, Letters) -> String,
) {
    let columns = [
        ("Partidas", Right),
        ("Puntos", Right),
        ("Jugada", Left),
        (heading, Left),
        ("Tras", Left),
    ];
    let row = |played: &&ComparedMove| {
        vec![
            played.record.games.to_string(),
            points(&played.record),
            spelled_move(played, letters),
            plan(played, letters),
            played_after(played, letters),
        ]
    };
    text.table(&columns, moves.iter().map(row));
}

pub fn spelled_move(played: &ComparedMove, letters: Letters) -> String {
    format!("{} {}", played.number, letters.spell(&played.san))
}

pub fn played_after(played: &ComparedMove, letters: Letters) -> String {
    match played.line.as_str() {
        "" => "(al empezar)".to_owned(),
        line => letters.spell(line),
    }
}

/// What the repertoire gives in the move's place.
pub fn spelled_options(played: &ComparedMove, letters: Letters) -> String {
    alternatives(&played.planned, letters)
}

/// What the repertoire gives against the move.
pub fn planned_answer(played: &ComparedMove, letters: Letters) -> String {
    match played.standing {
        Standing::Leaves => "sin preparar".to_owned(),
        _ if played.planned_next.is_empty() => "fin de la línea".to_owned(),
        _ => alternatives(&played.planned_next, letters),
    }
}

fn alternatives(sans: &[String], letters: Letters) -> String {
    listed(
        &Vec::from_iter(sans.iter().map(|san| letters.spell(san))),
        "o",
    )
}
