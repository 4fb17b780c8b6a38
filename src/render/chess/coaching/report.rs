//! A player's report, as the sections that the terminal and the PDF both show.

use anyhow::Result;

use crate::answers::chess::{Groups, JudgedMoves, Mistake, MoveKind, Record, Report, Review};
use crate::chess::{Day, Letters, Phase};
use crate::render::Align::{self, Left, Right};
use crate::render::chess::players::{RECORD_COLUMNS, group_name, points, record_row};
use crate::render::chess::text::evaluation;
use crate::render::{Output, Render, Text};
use crate::text::counted;

/// The first column's heading names it.
pub(super) struct Table {
    pub columns: Vec<(&'static str, Align)>,
    pub rows: Vec<Vec<String>>,
}

impl Render for Report {
    fn render(self, out: &mut Output) -> Result<()> {
        let mut text = Text::default();
        text.heading(title(&self));
        for line in summary(&self) {
            text.line(line);
        }
        let tables = results(&self).into_iter().chain(phases(&self.review));
        for table in tables.chain(openings(&self)) {
            text.end().table(&table.columns, table.rows);
        }
        if !self.worst.is_empty() {
            let columns = [
                (worst_heading(self.worst_among), Left),
                ("Antes", Right),
                ("Después", Right),
                ("Mejor", Left),
                ("Partida", Right),
                ("Rival", Left),
            ];
            let rows = self
                .worst
                .iter()
                .map(|it| mistake_row(it, self.profile.letters));
            text.end().table(&columns, rows);
        }
        out.object(&self, text)
    }
}

pub(super) fn title(report: &Report) -> String {
    format!("Informe de {}", report.profile.name)
}

pub(super) fn summary(report: &Report) -> Vec<String> {
    let Report {
        profile, review, ..
    } = report;
    if profile.record.games == 0 {
        return vec!["Ninguna partida.".to_owned()];
    }
    let games = counted(profile.record.games, "partida", "partidas");
    let written = |it: Day| format!("{}/{}/{}", it.day, it.month, it.year);
    let period = match review.period.map(|ends| ends.map(written)) {
        Some([first, last]) if first != last => format!(" del {first} al {last}"),
        Some([day, _]) => format!(" del {day}"),
        None => String::new(),
    };
    let mut lines = vec![format!(
        "{games}{period}, {} con evaluaciones.",
        review.evaluated
    )];
    if let Some((latest, best)) = profile.latest_rating.zip(profile.best_rating) {
        lines.push(format!(
            "Elo: {latest} tras su última partida; máximo, {best}."
        ));
    }
    if profile.record.losses > 0 {
        let losses = counted(profile.record.losses, "derrota", "derrotas");
        let thrown_away = match review.evaluated {
            0 => String::new(),
            _ => format!(" y {} tras ir ganando", review.wins_thrown_away),
        };
        lines.push(format!(
            "{losses}: {} por tiempo{thrown_away}.",
            review.losses_on_time
        ));
    }
    lines.extend(weakest_phase(review));
    lines
}

/// `None` if the player has no mistakes.
pub fn weakest_phase(review: &Review) -> Option<String> {
    let phases = review
        .by_kind()
        .filter(|&(kind, _)| kind != MoveKind::InTimeTrouble);
    let rated = phases.filter_map(|(kind, judged)| Some((kind, judged.mistakes_in_a_hundred()?)));
    let (kind, rate) = rated
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .filter(|it| it.1 > 0.0)?;
    let article = if kind == MoveKind::In(Phase::Opening) {
        "la"
    } else {
        "el"
    };
    let phase = kind.name();
    Some(format!(
        "Falla más en {article} {phase}: {rate:.1} errores cada 100 jugadas."
    ))
}

/// By colour and by speed.
pub(super) fn results(report: &Report) -> Vec<Table> {
    let profile = &report.profile;
    let colors = [
        ("En total", profile.record),
        ("Con blancas", profile.as_white.record),
        ("Con negras", profile.as_black.record),
    ];
    let colors = colors.map(|(name, record)| (name.to_owned(), record));
    let tables = [records("Color", colors), grouped("Ritmo", &report.speeds)];
    tables.into_iter().flatten().collect()
}

pub(super) fn openings(report: &Report) -> Vec<Table> {
    let tables = [
        grouped("Aperturas con blancas", &report.openings_as_white),
        grouped("Aperturas con negras", &report.openings_as_black),
    ];
    tables.into_iter().flatten().collect()
}

fn grouped(title: &'static str, groups: &Groups) -> Option<Table> {
    let rows = groups.groups.iter();
    records(
        title,
        rows.map(|group| (group_name(groups, group), group.record)),
    )
}

/// `None` if no row has any game.
fn records(title: &'static str, rows: impl IntoIterator<Item = (String, Record)>) -> Option<Table> {
    let played = rows.into_iter().filter(|(_, record)| record.games > 0);
    let row = |(name, record): (String, Record)| {
        [record_row(&name, &record), vec![points(&record)]].concat()
    };
    let table = Table {
        columns: [
            [(title, Left)].as_slice(),
            &RECORD_COLUMNS,
            &[("Puntos", Right)],
        ]
        .concat(),
        rows: played.map(row).collect(),
    };
    (!table.rows.is_empty()).then_some(table)
}

/// `None` if no game has evaluations.
pub(super) fn phases(review: &Review) -> Option<Table> {
    let row = |(kind, judged): (MoveKind, JudgedMoves)| {
        vec![
            move_kind_name(kind).to_owned(),
            judged.moves.to_string(),
            judged.mistakes.to_string(),
            mistake_rate(judged),
        ]
    };
    (review.evaluated > 0).then(|| Table {
        columns: vec![
            ("Fase", Left),
            ("Jugadas", Right),
            ("Errores", Right),
            ("Cada 100", Right),
        ],
        rows: review.by_kind().map(row).collect(),
    })
}

pub fn mistake_rate(judged: JudgedMoves) -> String {
    let rate = judged.mistakes_in_a_hundred();
    rate.map(|rate| format!("{rate:.1}")).unwrap_or_default()
}

pub fn move_kind_name(kind: MoveKind) -> &'static str {
    match kind {
        MoveKind::In(Phase::Opening) => "Apertura",
        MoveKind::In(Phase::Middlegame) => "Medio juego",
        MoveKind::In(Phase::Endgame) => "Final",
        MoveKind::InTimeTrouble => "En apuro de tiempo",
    }
}

pub fn worst_heading(among: Option<MoveKind>) -> &'static str {
    match among {
        None => "Peores jugadas",
        Some(MoveKind::In(Phase::Opening)) => "Peores jugadas de la apertura",
        Some(MoveKind::In(Phase::Middlegame)) => "Peores jugadas del medio juego",
        Some(MoveKind::In(Phase::Endgame)) => "Peores jugadas del final",
        Some(MoveKind::InTimeTrouble) => "Peores jugadas en apuro",
    }
}

fn mistake_row(mistake: &Mistake, letters: Letters) -> Vec<String> {
    let [before, after] = mistake
        .evaluations
        .map(|both| both.map(evaluation))
        .unwrap_or_default();
    let better = mistake.better.first().map(|san| letters.spell(san));
    vec![
        format!("{} {}", mistake.number, letters.spell(&mistake.san)),
        before,
        after,
        better.unwrap_or_default(),
        mistake.game.to_string(),
        mistake.rival.clone(),
    ]
}
