//! The commands about players' totals, and finding a player by a typed name.

use anyhow::{Result, bail};
use serde_json::json;
use shakmaty::Color;

use super::{Drawing, Ranking};
use crate::algo::{binary_search_by, merge_sort_by};
use crate::chess::{Player, Situation, by_games, by_win_rate, by_wins};
use crate::cli::app::App;
use crate::cli::output::{did_you_mean, warn};
use crate::cli::usage::most;
use crate::render::Align::{Left, Right};
use crate::render::Text;
use crate::store::Store;
use crate::text::{Suggestions, clean, counted, listed, quoted};

/// An unknown player is no failure: it is someone with no games, and a warning.
pub fn find(store: &Store, typed: &str) -> Result<Player> {
    let typed = clean(typed);
    let mut found = store.players_named(&typed)?;
    if found.len() > 1 {
        let names: Vec<String> = found.iter().map(|player| quoted(&player.name)).collect();
        bail!(
            "{} puede ser {}; escriba el nombre exacto",
            quoted(&typed),
            listed(&names, "o")
        );
    }
    if found.is_empty() {
        let mut suggestions = Suggestions::new(&typed);
        store.each_player_name("", |name, key| suggestions.offer(name, key))?;
        warn(&format!(
            "no hay ningún jugador {}.{}",
            quoted(&typed),
            did_you_mean(&suggestions.names())
        ));
    }
    Ok(found.pop().unwrap_or_else(|| Player {
        name: typed.into_owned(),
        ..Player::default()
    }))
}

/// The games of one person, who may go by several names.
pub struct PlayedGames {
    pub names: Vec<String>,
    /// Sorted, each with whether the person had White.
    games: Vec<(u32, bool)>,
}

impl PlayedGames {
    /// `None` if no name is given.
    pub fn of(store: &Store, typed: &[impl AsRef<str>]) -> Result<Option<PlayedGames>> {
        let (mut names, mut games) = (Vec::new(), Vec::new());
        for typed in typed {
            let player = find(store, typed.as_ref())?;
            for color in Color::ALL.into_iter().filter(|_| player.games > 0) {
                games.extend(
                    store
                        .games_of(&player.name, color)?
                        .into_iter()
                        .map(|game| (game, color.is_white())),
                );
            }
            names.push(player.name);
        }
        Ok((!names.is_empty()).then(|| PlayedGames {
            names,
            games: merge_sort_by(games, Ord::cmp),
        }))
    }

    pub fn has(&self, game: u32) -> bool {
        binary_search_by(&self.games, |played| played.0.cmp(&game)).is_ok()
    }

    pub fn has_as(&self, game: u32, color: Color) -> bool {
        binary_search_by(&self.games, |played| played.cmp(&(game, color.is_white()))).is_ok()
    }

    /// Ascending, and twice for a game against oneself.
    pub fn ids(&self) -> impl Iterator<Item = u32> {
        self.games.iter().map(|&(game, _)| game)
    }
}

/// The best player, and a sentence that mentions any tie.
pub fn best_of(store: &Store) -> Result<(Option<Player>, String)> {
    const MOST_NAMED: usize = 3;
    let ranked = by_wins(store.top_winners()?);
    let Some((best, tied)) = ranked.split_first() else {
        return Ok((None, "No hay mejor jugador: nadie ha ganado.".into()));
    };
    let mut names: Vec<String> = tied
        .iter()
        .take(MOST_NAMED)
        .map(|player| player.name.clone())
        .collect();
    names.extend((tied.len() > MOST_NAMED).then(|| format!("{} más", tied.len() - MOST_NAMED)));
    let tie = if tied.is_empty() {
        String::new()
    } else {
        format!(" (empate con {})", listed(&names, "y"))
    };
    let sentence = format!(
        "Mejor jugador: {}, con {}{tie}.",
        best.name,
        counted(best.wins, "victoria", "victorias")
    );
    Ok((Some(best.clone()), sentence))
}

pub fn best(app: &mut App) -> Result<()> {
    let (best, sentence) = best_of(&*app.read()?)?;
    let wins = best.as_ref().map_or(0, |player| player.wins);
    app.out.answer(
        &json!({"jugador": best.map(|player| player.name), "victorias": wins}),
        sentence,
    )
}

pub fn wins(app: &mut App, typed: &str) -> Result<()> {
    let Player { name, wins, .. } = find(&*app.read()?, typed)?;
    app.out.answer(
        &json!({"jugador": name, "victorias": wins}),
        format!("Partidas ganadas por {name}: {wins}"),
    )
}

fn table(
    columns: &[(&str, crate::render::Align)],
    players: &[Player],
    row: impl Fn(&Player) -> Vec<String>,
) -> Text {
    let mut text = Text::default();
    if players.is_empty() {
        text.line("Ningún jugador.")
    } else {
        text.table(columns, players.iter().map(row))
    };
    text
}

pub fn win_rates(app: &mut App, typed: Option<&str>, ranking: &Ranking) -> Result<()> {
    let (store, fewest) = (app.read()?, ranking.fewest_games.unwrap_or(0).max(1));
    let mut players = match typed {
        Some(typed) => {
            Vec::from_iter(Some(find(&store, typed)?).filter(|player| player.games >= fewest))
        }
        None => by_win_rate(store.players(fewest, false)?),
    };
    players.truncate(most(ranking.limit.most));
    let rows = players
        .iter()
        .map(|player| json!([player.name, player.games, player.wins, player.win_rate()]));
    app.out
        .rows(&["jugador", "partidas", "victorias", "media"], rows, || {
            table(
                &[
                    ("Jugador", Left),
                    ("Partidas", Right),
                    ("Victorias", Right),
                    ("Media", Right),
                ],
                &players,
                |player| {
                    vec![
                        player.name.clone(),
                        player.games.to_string(),
                        player.wins.to_string(),
                        format!("{:.3}", player.win_rate()),
                    ]
                },
            )
        })
}

pub fn undefeated(app: &mut App, ranking: &Ranking) -> Result<()> {
    let mut players = by_games(
        app.read()?
            .players(ranking.fewest_games.unwrap_or(0), true)?,
    );
    players.truncate(most(ranking.limit.most));
    app.out.rows(
        &["jugador", "partidas"],
        players
            .iter()
            .map(|player| json!([player.name, player.games])),
        || {
            table(
                &[("Jugador", Left), ("Partidas", Right)],
                &players,
                |player| vec![player.name.clone(), player.games.to_string()],
            )
        },
    )
}

pub fn has_played(
    app: &mut App,
    typed: &str,
    situation: Situation,
    drawing: &Drawing,
) -> Result<()> {
    let store = app.read()?;
    let (played, visits) = (
        PlayedGames::of(&store, &[typed])?,
        store.visits(situation.board)?,
    );
    let passes = |game| binary_search_by(&visits, |visit| visit.game().cmp(&game)).is_ok();
    let has_played = played.iter().flat_map(PlayedGames::ids).any(passes);
    let name = played
        .map(|played| played.names.concat())
        .unwrap_or_default();
    let mut text = drawing.draw(app, Some(situation))?;
    text.line(if has_played {
        format!("Sí: {name} ha jugado este tablero.")
    } else {
        format!("No: {name} no ha jugado este tablero.")
    });
    app.out.answer(&json!({"ha_jugado": has_played}), text)
}
