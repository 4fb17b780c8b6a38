//! Crosstables, and lists of tournaments.

use anyhow::Result;
use serde::Serialize;
use serde_json::Value;

use crate::answers::chess::{Columns, Crosstable, EventEdition};
use crate::chess::{Encounter, Entrant, PairingKind, TieBreak};
use crate::render::Align::{Left, Right};
use crate::render::{Format, Front, Output, Render, Text};
use crate::text::{counted, listed, quoted, shell_word};

const MOST_EDITIONS_NAMED: usize = 12;

impl Render for Crosstable {
    fn render(self, out: &mut Output) -> Result<()> {
        if !matches!(out.format, Format::Csv | Format::Excel) {
            return out.list(&self.standings, || text_of(&self));
        }
        let rows: Result<Vec<_>> = self.standings.iter().map(SheetRow::of).collect();
        out.list(&rows?, Text::default)
    }
}

/// A player's row in a spreadsheet, where the results are written as in a table by rounds.
#[derive(Serialize)]
struct SheetRow(Value);

impl SheetRow {
    fn of(player: &Entrant) -> Result<SheetRow> {
        let results = player.encounters.iter().map(result_with_rival);
        let mut row = serde_json::to_value(player)?;
        row["resultados"] = results.collect::<Vec<_>>().join(" ").into();
        Ok(SheetRow(row))
    }
}

impl Default for SheetRow {
    fn default() -> SheetRow {
        SheetRow(serde_json::to_value(Entrant::default()).unwrap_or_default())
    }
}

fn text_of(table: &Crosstable) -> Text {
    if table.players == 0 {
        return "Ninguna partida.".into();
    }
    let headings = headings(&table.columns);
    let mut columns = vec![("N.º", Right), ("Jugador", Left), ("Puntos", Right)];
    columns.extend(
        table
            .tie_breaks
            .iter()
            .map(|&it| (tie_break_names(it).0, Right)),
    );
    columns.extend(headings.iter().map(|heading| (heading.as_str(), Right)));
    let rows = table.standings.iter().enumerate().map(|(index, player)| {
        let mut row = vec![row_number(table, index), player.name.clone()];
        row.extend(figures(table, player));
        let cells = table.columns.cells(player).into_iter().enumerate();
        row.extend(cells.map(|(column, results)| {
            if table.columns.are_rivals() && column == index {
                return "·".to_owned();
            }
            let results = results.iter().map(|it| result(&table.columns, it));
            results.collect::<Vec<_>>().join(" ")
        }));
        row
    });
    let mut text = Text::default();
    text.heading(title(table)).line(summary(table));
    text.end().table(&columns, rows).end();
    for note in notes(table, Front::Terminal) {
        text.line(note);
    }
    text
}

pub fn title(table: &Crosstable) -> &str {
    match table.event.name.as_str() {
        "" => "Torneo",
        name => name,
    }
}

pub fn summary(table: &Crosstable) -> String {
    let mut parts = Vec::from_iter(table.event.first_date.as_ref().map(|_| dates(&table.event)));
    parts.push(counted(table.players, "jugador", "jugadores"));
    parts.push(counted(table.event.games, "partida", "partidas"));
    parts.join(" · ")
}

pub fn dates(edition: &EventEdition) -> String {
    match (&edition.first_date, &edition.last_date) {
        (Some(first), Some(last)) if first != last => format!("{first} a {last}"),
        (Some(only), _) => only.clone(),
        (None, _) => "sin fecha".to_owned(),
    }
}

pub fn headings(columns: &Columns) -> Vec<String> {
    let heading = |column: usize| match columns {
        Columns::Rivals { players, .. } if column == *players => "Sin rival".to_owned(),
        Columns::Rivals { .. } => (column + 1).to_string(),
        Columns::Rounds(rounds) => format!("R{}", rounds[column]),
        Columns::Turns(_) | Columns::TooMany => format!("{}.ª", column + 1),
    };
    (0..columns.count()).map(heading).collect()
}

/// Its heading, and its name in a sentence.
pub fn tie_break_names(tie_break: TieBreak) -> (&'static str, &'static str) {
    match tie_break {
        TieBreak::SonnebornBerger => ("SB", "Sonneborn-Berger"),
        TieBreak::Wins => ("Vict.", "victorias"),
        TieBreak::Buchholz => ("Buch.", "Buchholz"),
        TieBreak::BuchholzCut => ("Buch.-1", "Buchholz sin el peor rival"),
        TieBreak::DirectEncounter => ("Directo", "encuentro directo"),
        TieBreak::GamesAsBlack => ("Negras", "partidas con negras"),
    }
}

/// The number that the other rows know a player by. It has `=` if the place is that of the row above.
pub fn row_number(table: &Crosstable, index: usize) -> String {
    let is_tied = table.standings[index].place <= index;
    format!("{}{}", if is_tied { "=" } else { "" }, index + 1)
}

/// The points, and then each tie-break.
pub fn figures(table: &Crosstable, player: &Entrant) -> Vec<String> {
    let written = |&tie_break: &TieBreak| {
        let decimals = match tie_break {
            TieBreak::SonnebornBerger => 2,
            TieBreak::Wins | TieBreak::GamesAsBlack => 0,
            _ => 1,
        };
        let value = player.value(tie_break);
        value.map_or_else(String::new, |value| format!("{value:.decimals$}"))
    };
    let points = format!("{:.1}", player.points);
    let tie_breaks = table.tie_breaks.iter().map(written);
    [points].into_iter().chain(tie_breaks).collect()
}

pub fn result(columns: &Columns, encounter: &Encounter) -> String {
    match columns.are_rivals() {
        true => sign(encounter),
        false => result_with_rival(encounter),
    }
}

fn sign(encounter: &Encounter) -> String {
    let points = ["0", "½", "1"][(encounter.points * 2.0) as usize];
    match (encounter.kind, points) {
        (PairingKind::Unfinished, _) => "*".to_owned(),
        (PairingKind::Forfeit, "1") => "+".to_owned(),
        (PairingKind::Forfeit, "0") => "-".to_owned(),
        (PairingKind::Forfeit | PairingKind::Bye, _) => format!("({points})"),
        (PairingKind::Played, _) => points.to_owned(),
    }
}

/// `12b½` is a draw with White against the twelfth.
fn result_with_rival(encounter: &Encounter) -> String {
    let Some(color) = encounter.color else {
        return sign(encounter);
    };
    let rival = encounter.rival.map(|index| (index + 1).to_string());
    let rival = rival.as_deref().unwrap_or("?");
    format!("{rival}{}{}", &color[..1], sign(encounter))
}

/// How to read the table, as far as this one needs it.
pub fn notes(table: &Crosstable, front: Front) -> Vec<String> {
    let players = &table.standings;
    let has = |kind| {
        players
            .iter()
            .flat_map(|it| &it.encounters)
            .any(|it| it.kind == kind)
    };
    let names: Vec<&str> = table
        .tie_breaks
        .iter()
        .map(|&it| tie_break_names(it).1)
        .collect();
    let mut notes = vec![format!(
        "Desempates, por este orden: {}.",
        listed(&names, "y")
    )];
    let mut add = |applies: bool, note: &str| notes.extend(applies.then(|| note.to_owned()));
    add(
        players.iter().zip(1..).any(|(it, row)| it.place < row),
        "Quien lleva «=» comparte el puesto con el anterior.",
    );
    add(
        matches!(table.columns, Columns::Rounds(_) | Columns::Turns(_)),
        "Cada casilla da el número del rival, el color (b o n) y el resultado.",
    );
    add(
        matches!(table.columns, Columns::TooMany),
        front.pick(
            "Los resultados no caben en una tabla; están en --formato csv y json.",
            "Los resultados no caben en una tabla; están en el CSV.",
        ),
    );
    add(
        has(PairingKind::Forfeit),
        "«+» y «-» son incomparecencias, sin jugar: puntúan, y no son victorias. En los desempates cuentan como una partida contra ese rival.",
    );
    add(
        has(PairingKind::Bye),
        "Entre paréntesis van los descansos, sin jugar: puntúan, y no son victorias. En Sonneborn-Berger y Buchholz cuentan como una partida contra un rival con los puntos del propio jugador.",
    );
    add(
        has(PairingKind::Unfinished),
        "«*» es una partida sin resultado, que no cuenta.",
    );
    add(
        players
            .iter()
            .any(|it| it.encounters.len() != players[0].encounters.len()),
        "No todos tienen el mismo número de partidas. Si falta alguna, la clasificación puede no ser la oficial.",
    );
    notes
}

impl Render for Vec<EventEdition> {
    fn render(self, out: &mut Output) -> Result<()> {
        let columns = [("Evento", Left), ("Fechas", Left), ("Partidas", Right)];
        let rows = self
            .iter()
            .map(|it| vec![it.name.clone(), dates(it), it.games.to_string()]);
        out.list(&self, || Text::table_or("Ningún torneo.", &columns, rows))
    }
}

/// Asks which of several tournaments is meant. The terminal gets the options that pick each one.
pub fn which_tournament(editions: &[EventEdition], front: Front) -> String {
    let question = match editions {
        [first, others @ ..]
            if !others.is_empty() && others.iter().all(|it| it.name == first.name) =>
        {
            format!(
                "{} se jugó {} veces; diga el año o las fechas",
                quoted(&first.name),
                editions.len()
            )
        }
        _ => "las partidas son de varios torneos; diga cuál".to_owned(),
    };
    if front == Front::Site {
        return question;
    }
    let mut lines = vec![format!("{question}:")];
    for edition in editions.iter().take(MOST_EDITIONS_NAMED) {
        let event = shell_word(&format!("={}", edition.name));
        // zsh would take a word that starts with `=` for the name of a program.
        let event = if event.starts_with('=') {
            format!("\"{event}\"")
        } else {
            event
        };
        let period = edition.period.iter();
        let period: String = period
            .map(|(first, last)| format!(" --desde {first} --hasta {last}"))
            .collect();
        let games = counted(edition.games, "partida", "partidas");
        lines.push(format!(
            "  --evento {event}{period}  ({}; {games})",
            dates(edition)
        ));
    }
    if editions.len() > MOST_EDITIONS_NAMED {
        let rest = editions.len() - MOST_EDITIONS_NAMED;
        lines.push(format!("  y {rest} más, que salen con --lista"));
    }
    lines.push("Si todas son de un mismo torneo, añada --juntos.".to_owned());
    lines.join("\n")
}
