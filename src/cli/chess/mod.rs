//! `tool ajedrez`: its commands and their arguments.

mod boards;
mod explore;
mod games;
mod players;
mod profile;
mod totals;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};

use super::app::{App, extension_of};
use super::usage::{natural, score};
use crate::chess::{Piece, Play, Situation, read_moves};
use crate::import::{decode, moves_of};
use crate::render::{self, Text};
use crate::text::quoted;

const BOARD: &str = "64 caracteres de a8 a h1, un FEN o «inicial»";
const PLAYER: &str = "Nombre del jugador; no importan mayúsculas, tildes ni espacios";

#[derive(Subcommand)]
pub enum Command {
    #[command(name = "resumen", about = "Resume la colección, con un histograma de puntuaciones", after_help = examples!("ajedrez resumen"))]
    Summary {
        #[arg(
            long = "jugador",
            value_name = "JUGADOR",
            allow_hyphen_values = true,
            help = "Añade las victorias de este jugador"
        )]
        player: Option<String>,
    },
    #[command(
        name = "explorar",
        about = "Muestra qué se jugó desde un tablero, y con qué resultados",
        after_help = examples!("ajedrez explorar", "ajedrez explorar --jugadas \"e4 c5\" --jugador \"Carlsen,M\"")
    )]
    Explore {
        #[arg(value_name = "TABLERO", conflicts_with = "moves", help = BOARD)]
        board: Option<Situation>,
        #[command(flatten)]
        filter: Filter,
        #[command(flatten)]
        drawing: Drawing,
    },
    #[command(
        name = "partidas",
        about = "Lista las partidas de un jugador o las que pasan por un tablero",
        after_help = examples!("ajedrez partidas --jugadas \"e4 e5\" --limite 10", "ajedrez partidas --jugador Ana --pgn > ana.pgn")
    )]
    Games(games::Args),
    #[command(name = "jugador", about = "Muestra los resultados, el Elo y las aperturas de un jugador", after_help = examples!("ajedrez jugador \"Carlsen,M\""))]
    Profile(Named),
    #[command(name = "mejor-jugador", about = "Dice quién tiene más victorias", after_help = examples!("ajedrez mejor-jugador"))]
    BestPlayer,
    #[command(name = "ganadas", about = "Cuenta las victorias de un jugador", after_help = examples!("ajedrez ganadas mahdii"))]
    Wins(Named),
    #[command(
        name = "media-victorias",
        about = "Ordena a los jugadores por su proporción de victorias",
        after_help = examples!("ajedrez media-victorias --min-partidas 20 --limite 10")
    )]
    WinRates {
        #[arg(
            value_name = "JUGADOR",
            allow_hyphen_values = true,
            help = "Solo este jugador"
        )]
        player: Option<String>,
        #[command(flatten)]
        ranking: Ranking,
    },
    #[command(name = "invictos", about = "Lista a los jugadores que nunca perdieron", after_help = examples!("ajedrez invictos --min-partidas 5"))]
    Undefeated(Ranking),
    #[command(name = "ha-jugado", about = "Dice si un jugador ha pasado por un tablero", after_help = examples!("ajedrez ha-jugado mahdii inicial"))]
    HasPlayed {
        #[command(flatten)]
        player: Named,
        #[arg(value_name = "TABLERO", help = BOARD)]
        board: Situation,
        #[command(flatten)]
        drawing: Drawing,
    },
    #[command(
        name = "ordenar",
        about = "Lista todos los tableros, ordenados por puntuación de forma estable",
        after_help = examples!("ajedrez ordenar --desde 1000 --limite 20", "ajedrez ordenar --tableros lista.txt")
    )]
    Sort {
        #[arg(long = "desde", value_name = "I", default_value = "0", value_parser = natural, help = "Índice del primero")]
        from: u64,
        #[command(flatten)]
        limit: Limit,
        #[command(flatten)]
        list: BoardList,
    },
    #[command(
        name = "buscar",
        about = "Da el índice del primer tablero con una puntuación, o dónde iría",
        after_help = examples!("ajedrez buscar -24")
    )]
    Search(Scored),
    #[command(name = "contar", about = "Cuenta los tableros con una puntuación", after_help = examples!("ajedrez contar 0"))]
    Count(Scored),
    #[command(name = "tablero", about = "Muestra el primer tablero con una puntuación", after_help = examples!("ajedrez tablero 9 --salida tablero.svg"))]
    First {
        #[command(flatten)]
        scored: Scored,
        #[command(flatten)]
        drawing: Drawing,
    },
    #[command(name = "mayor-tablero", about = "Muestra el tablero de mayor puntuación", after_help = examples!("ajedrez mayor-tablero"))]
    Highest {
        #[command(flatten)]
        list: BoardList,
        #[command(flatten)]
        drawing: Drawing,
    },
    #[command(name = "mediana", about = "Da la puntuación mediana de los tableros", after_help = examples!("ajedrez mediana"))]
    Median(BoardList),
    #[command(
        name = "repeticiones",
        about = "Cuenta las veces que aparece un tablero, o cada uno",
        after_help = examples!("ajedrez repeticiones inicial", "ajedrez repeticiones --formato csv > tableros.csv")
    )]
    Repetitions {
        #[arg(value_name = "TABLERO", help = BOARD)]
        board: Option<Situation>,
        #[command(flatten)]
        list: BoardList,
        #[command(flatten)]
        drawing: Drawing,
    },
    #[command(name = "frecuentes", about = "Lista los tableros que más se repiten", after_help = examples!("ajedrez frecuentes 5"))]
    Frequent {
        #[arg(value_name = "N", value_parser = natural, help = "Cuántos")]
        count: u64,
        #[command(flatten)]
        list: BoardList,
    },
    #[command(
        name = "partida-mas-corta",
        about = "Da los turnos de la partida más corta, contando el tablero inicial",
        after_help = examples!("ajedrez partida-mas-corta")
    )]
    Shortest,
    #[command(name = "total-jugadas", about = "Suma las jugadas de los dos bandos en todas las partidas", after_help = examples!("ajedrez total-jugadas"))]
    Plies,
    #[command(
        name = "finales-con",
        about = "Cuenta las partidas que terminan con una pieza en el tablero",
        after_help = examples!("ajedrez finales-con Q", "ajedrez finales-con \"caballo negro\"")
    )]
    EndingWith {
        #[arg(
            value_name = "PIEZA",
            help = "Su letra en el tablero (Q, q…) o su nombre (\"dama blanca\")"
        )]
        piece: Piece,
    },
    #[command(
        name = "duplicadas",
        about = "Cuenta las partidas que repiten otra anterior, y decide si cuentan",
        after_help = examples!("ajedrez duplicadas --excluir")
    )]
    Duplicates {
        #[arg(
            long = "excluir",
            conflicts_with = "include",
            help = "Deja de contarlas en todas las respuestas"
        )]
        exclude: bool,
        #[arg(long = "incluir", help = "Vuelve a contarlas")]
        include: bool,
    },
}

#[derive(Args)]
pub struct Named {
    #[arg(value_name = "JUGADOR", allow_hyphen_values = true, help = PLAYER)]
    name: String,
}

#[derive(Args)]
pub struct Limit {
    #[arg(long = "limite", value_name = "K", value_parser = natural, help = "Como mucho K resultados")]
    most: Option<u64>,
}

#[derive(Args)]
pub struct Ranking {
    #[command(flatten)]
    limit: Limit,
    #[arg(long = "min-partidas", value_name = "K", value_parser = natural, help = "Solo quienes tengan al menos K partidas")]
    fewest_games: Option<u64>,
}

#[derive(Args)]
pub struct BoardList {
    #[arg(
        long = "tableros",
        value_name = "FICHERO",
        help = "Usa esta lista, de un tablero por línea, en vez de la base de datos"
    )]
    file: Option<PathBuf>,
}

#[derive(Args)]
pub struct Scored {
    #[arg(value_name = "PUNTUACION", value_parser = score, allow_negative_numbers = true, help = "Material de las blancas menos el de las negras")]
    score: i32,
    #[command(flatten)]
    list: BoardList,
}

#[derive(Args)]
pub struct Filter {
    #[arg(long = "jugadas", value_name = "JUGADAS", value_parser = after_moves, help = "El tablero al que llevan, como \"e4 c5\"")]
    moves: Option<Situation>,
    #[arg(
        long = "jugador",
        value_name = "JUGADOR",
        allow_hyphen_values = true,
        help = "Solo sus partidas; repítala para cada grafía del nombre"
    )]
    players: Vec<String>,
}

#[derive(Args)]
pub struct Drawing {
    #[arg(
        long = "salida",
        value_name = "FICHERO",
        help = "Dibuja el tablero en un .svg"
    )]
    output: Option<PathBuf>,
}

impl Drawing {
    /// The board for the terminal, after writing it to `--salida` if that was given.
    fn draw(&self, app: &App, situation: Option<Situation>) -> Result<Text> {
        if let Some(path) = &self.output {
            extension_of(path, &["svg"])?;
            match situation {
                Some(situation) => app.save_bytes(path, render::chess::svg(situation))?,
                None => super::output::warn(&format!(
                    "no hay un tablero que dibujar, y no se escribe {}",
                    path.display()
                )),
            }
        }
        Ok(situation
            .map(|situation| render::chess::diagram(situation, app.out.with_color))
            .unwrap_or_default())
    }
}

fn after_moves(text: &str) -> Result<Situation, String> {
    let (start, moves) = (Default::default(), moves_of(text.as_bytes()));
    let plies = read_moves(&start, &moves).map_err(|bad| {
        format!(
            "la jugada {} {}",
            quoted(&format!("{} {}", bad.number, decode(moves[bad.index]))),
            bad.reason
        )
    })?;
    let last = Play::from_plies(&start, &plies)
        .replay(|_| ())
        .map_err(|damaged| damaged.to_string())?;
    Ok(Situation {
        board: last.board,
        turn: Some(last.mover),
    })
}

pub fn run(app: &mut App, command: Command) -> Result<()> {
    match command {
        Command::Summary { player } => totals::summary(app, player.as_deref()),
        Command::Explore {
            board,
            filter,
            drawing,
        } => explore::run(app, board.or(filter.moves), &filter.players, &drawing),
        Command::Games(args) => games::run(app, &args),
        Command::Profile(player) => profile::run(app, &player.name),
        Command::BestPlayer => players::best(app),
        Command::Wins(player) => players::wins(app, &player.name),
        Command::WinRates { player, ranking } => {
            players::win_rates(app, player.as_deref(), &ranking)
        }
        Command::Undefeated(ranking) => players::undefeated(app, &ranking),
        Command::HasPlayed {
            player,
            board,
            drawing,
        } => players::has_played(app, &player.name, board, &drawing),
        Command::Sort { from, limit, list } => boards::sort(app, &list, from, limit.most),
        Command::Search(scored) => boards::search(app, &scored),
        Command::Count(scored) => boards::count(app, &scored),
        Command::First { scored, drawing } => boards::first(app, &scored, &drawing),
        Command::Highest { list, drawing } => boards::highest(app, &list, &drawing),
        Command::Median(list) => boards::median(app, &list),
        Command::Repetitions {
            board,
            list,
            drawing,
        } => boards::repetitions(app, &list, board, &drawing),
        Command::Frequent { count, list } => boards::frequent(app, &list, count),
        Command::Shortest => totals::shortest(app),
        Command::Plies => totals::plies(app),
        Command::EndingWith { piece } => totals::ending_with(app, piece),
        Command::Duplicates { exclude, include } => {
            totals::duplicates(app, (exclude || include).then_some(exclude))
        }
    }
}
