//! `tool ajedrez jugador`.

use std::cmp::Reverse;

use anyhow::Result;
use serde_json::{Value, json};
use shakmaty::Color::{self, Black, White};

use super::explore::side_name;
use super::players::find;
use super::totals::joined;
use crate::algo::{merge_sort_by, merge_sort_by_key};
use crate::chess::{Outcome, Play, Results, Spellings};
use crate::cli::app::App;
use crate::render::Align::{Left, Right};
use crate::render::Text;
use crate::store::Career;
use crate::text::{listed, quoted};

const USUAL_OPENINGS: usize = 3;
const RECORD_KEYS: [&str; 4] = ["partidas", "victorias", "tablas", "derrotas"];

/// In the order of [`RECORD_KEYS`], for the player of a colour.
fn record(results: &Results, color: Color) -> [u64; 4] {
    [
        results.games(),
        results.of(Outcome::won_by(color)),
        results.of(Outcome::Draw),
        results.of(Outcome::won_by(!color)),
    ]
}

fn record_json(record: [u64; 4]) -> Value {
    RECORD_KEYS.into_iter().zip(record).collect()
}

/// The most played, in SAN.
fn usual_openings(career: &Career) -> Result<Vec<(String, Results)>> {
    let ranked = merge_sort_by_key(career.openings.iter().collect(), |(_, results)| {
        Reverse(results.games())
    });
    let in_san = |(moves, results): &(String, Results)| {
        let sans = Play {
            moves: moves.clone(),
            ..Play::default()
        }
        .numbered_sans()?;
        Ok((sans.unwrap_or_default().join(" "), *results))
    };
    ranked
        .into_iter()
        .take(USUAL_OPENINGS)
        .map(in_san)
        .collect()
}

pub fn run(app: &mut App, typed: &str) -> Result<()> {
    let store = app.read()?;
    let player = find(&store, typed)?;
    let career = |color| {
        if player.games > 0 {
            store.career(&player.name, color)
        } else {
            Ok(Career::default())
        }
    };
    let careers = [(White, career(White)?), (Black, career(Black)?)];
    let latest = careers
        .iter()
        .filter_map(|(_, career)| career.latest_rating.as_ref())
        .max()
        .map(|&(.., rating)| rating);
    let best = careers
        .iter()
        .filter_map(|(_, career)| career.best_rating)
        .max();
    let (spellings, mut similar) = (Spellings::of(&player.name), Vec::new());
    for start in spellings.starts() {
        store.each_player_name(&start, |name, key| {
            similar.extend(spellings.include(name, key).then(|| name.to_owned()))
        })?;
    }
    let mut similar = merge_sort_by(similar, String::cmp);
    similar.dedup();

    let draws = careers
        .iter()
        .map(|(_, career)| career.results.of(Outcome::Draw))
        .sum();
    let total = [player.games, player.wins, draws, player.losses];
    let row = |name: String, record: [u64; 4]| {
        [name]
            .into_iter()
            .chain(record.map(|count| count.to_string()))
            .collect()
    };
    let mut rows: Vec<Vec<String>> = vec![row("En total".into(), total)];
    let mut answer = joined([
        json!({"jugador": player.name}),
        record_json(total),
        json!({"elo": latest, "elo_maximo": best}),
    ]);
    for (color, career) in &careers {
        let openings = usual_openings(career)?;
        rows.push(row(
            format!("Con {}", side_name(*color)),
            record(&career.results, *color),
        ));
        rows.extend(
            openings
                .iter()
                .map(|(moves, results)| row(format!("  {moves}"), record(results, *color))),
        );
        let opening = |(moves, results): &(String, Results)| {
            joined([
                json!({"jugadas": moves}),
                record_json(record(results, *color)),
            ])
        };
        let openings = json!({"aperturas": openings.iter().map(opening).collect::<Value>()});
        answer[side_name(*color)] =
            joined([record_json(record(&career.results, *color)), openings]);
    }
    answer["parecidos"] = json!(similar);

    let mut text = Text::default();
    text.heading(&player.name);
    if let Some((latest, best)) = latest.zip(best) {
        text.line(format!(
            "Elo: {latest} en su última partida; máximo, {best}"
        ));
    }
    text.end().table(
        &[
            ("", Left),
            ("Partidas", Right),
            ("Victorias", Right),
            ("Tablas", Right),
            ("Derrotas", Right),
        ],
        rows,
    );
    if !similar.is_empty() {
        text.end().line(format!(
            "Nombres parecidos: {}",
            listed(
                &similar.iter().map(|name| quoted(name)).collect::<Vec<_>>(),
                "y"
            )
        ));
    }
    app.out.answer(&answer, text)
}
