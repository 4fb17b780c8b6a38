//! The answers about players.

use anyhow::Result;

use super::text::{diagram, speed_name};
use crate::answers::chess::{
    BestPlayer, Group, Grouping, Groups, HasPlayed, Profile, Record, Undefeated, WinRate, Wins,
};
use crate::chess::{NOBODY, Speed};
use crate::render::Align::{self, Left, Right};
use crate::render::words::quoted_list;
use crate::render::{Output, Render, Text};
use crate::text::{counted, listed};

const NO_PLAYERS: &str = "Ningún jugador.";
const MOST_TIED_NAMED: usize = 3;
/// What [`record_row`] fills after its title.
pub(super) const RECORD_COLUMNS: [(&str, Align); 4] = [
    ("Partidas", Right),
    ("Victorias", Right),
    ("Tablas", Right),
    ("Derrotas", Right),
];

impl Render for BestPlayer {
    fn render(self, out: &mut Output) -> Result<()> {
        out.object(&self, best_player_line(&self))
    }
}

pub(super) fn best_player_line(best: &BestPlayer) -> String {
    let Some(name) = &best.name else {
        return "No hay mejor jugador: nadie ha ganado.".into();
    };
    let wins = counted(best.wins, "victoria", "victorias");
    if best.tied_with.is_empty() {
        return format!("Mejor jugador: {name}, con {wins}.");
    }
    let mut tied: Vec<String> = best
        .tied_with
        .iter()
        .take(MOST_TIED_NAMED)
        .cloned()
        .collect();
    if best.tied_with.len() > MOST_TIED_NAMED {
        tied.push(format!("{} más", best.tied_with.len() - MOST_TIED_NAMED));
    }
    format!(
        "Mejor jugador: {name}, con {wins} (empate con {}).",
        listed(&tied, "y")
    )
}

impl Render for Wins {
    fn render(self, out: &mut Output) -> Result<()> {
        out.object(&self, wins_line(&self))
    }
}

pub(super) fn wins_line(Wins { name, wins }: &Wins) -> String {
    format!("Partidas ganadas por {name}: {wins}")
}

impl Render for Vec<WinRate> {
    fn render(self, out: &mut Output) -> Result<()> {
        let columns = [
            ("Jugador", Left),
            ("Partidas", Right),
            ("Victorias", Right),
            ("Media", Right),
        ];
        let rows = self.iter().map(|player| {
            vec![
                player.name.clone(),
                player.games.to_string(),
                player.wins.to_string(),
                format!("{:.3}", player.rate),
            ]
        });
        out.list(&self, || Text::table_or(NO_PLAYERS, &columns, rows))
    }
}

impl Render for Vec<Undefeated> {
    fn render(self, out: &mut Output) -> Result<()> {
        let columns = [("Jugador", Left), ("Partidas", Right)];
        let rows = self
            .iter()
            .map(|player| vec![player.name.clone(), player.games.to_string()]);
        out.list(&self, || Text::table_or(NO_PLAYERS, &columns, rows))
    }
}

impl Render for HasPlayed {
    fn render(self, out: &mut Output) -> Result<()> {
        let name = &self.name;
        let mut text = diagram(self.board_query, out.with_color);
        if self.has_played {
            text.line(format!("Sí: {name} ha jugado este tablero."));
        } else {
            text.line(format!("No: {name} no ha jugado este tablero."));
        }
        out.object(&self, text)
    }
}

impl Render for Profile {
    fn render(self, out: &mut Output) -> Result<()> {
        let mut text = Text::default();
        text.heading(&self.name);
        if !self.aliases.is_empty() {
            text.line(format!("También {}", quoted_list(&self.aliases, "y")));
        }
        if let Some((latest, best)) = self.latest_rating.zip(self.best_rating) {
            text.line(format!(
                "Elo: {latest} tras su última partida; máximo, {best}"
            ));
        }

        let mut rows = vec![record_row("En total", &self.record)];
        for (title, side) in [
            ("Con blancas", &self.as_white),
            ("Con negras", &self.as_black),
        ] {
            rows.push(record_row(title, &side.record));
            for opening in &side.openings {
                let moves = format!("  {}", self.letters.spell(&opening.moves));
                let mut row = record_row(&moves, &opening.record);
                row.extend(opening.opening.as_ref().map(ToString::to_string));
                rows.push(row);
            }
        }
        let columns = [
            [("", Left)].as_slice(),
            &RECORD_COLUMNS,
            &[("Apertura", Left)],
        ];
        text.end().table(&columns.concat(), rows);

        if !self.similar_names.is_empty() {
            let names = quoted_list(&self.similar_names, "y");
            text.end().line(format!("Nombres parecidos: {names}"));
        }
        out.object(&self, text)
    }
}

impl Render for Groups {
    fn render(self, out: &mut Output) -> Result<()> {
        let title = match self.grouping {
            Grouping::Speed => "Ritmo",
            Grouping::Opening | Grouping::Family => "Apertura",
            Grouping::Month => "Mes",
            Grouping::Rival => "Rival",
        };
        let more = [("Puntos", Right), ("Elo rival", Right)];
        let columns = [[(title, Left)].as_slice(), &RECORD_COLUMNS, &more].concat();
        let rows = self.groups.iter().map(|group| {
            let mut row = record_row(&group.name, &group.record);
            row.push(points(&group.record));
            row.push(
                group
                    .rivals_rating
                    .map(|rating| rating.to_string())
                    .unwrap_or_default(),
            );
            row
        });
        out.list(&self.groups, || {
            Text::table_or("Ninguna partida.", &columns, rows)
        })
    }
}

/// A group's name for people to read.
pub fn group_name(groups: &Groups, group: &Group) -> String {
    let speed = Speed::ALL.into_iter().find(|it| it.name() == group.name);
    match speed.filter(|_| groups.grouping == Grouping::Speed) {
        Some(speed) => speed_name(speed).to_owned(),
        None if group.name == NOBODY => "Sin ese dato".to_owned(),
        None => group.name.clone(),
    }
}

/// The points won, as a share of those at stake in the games that were finished.
pub fn points(record: &Record) -> String {
    let half_points = 2 * record.wins + record.draws;
    match record.wins + record.draws + record.losses {
        0 => String::new(),
        finished => format!("{:.0} %", 50.0 * half_points as f64 / finished as f64),
    }
}

pub(super) fn record_row(title: &str, record: &Record) -> Vec<String> {
    vec![
        title.to_owned(),
        record.games.to_string(),
        record.wins.to_string(),
        record.draws.to_string(),
        record.losses.to_string(),
    ]
}
