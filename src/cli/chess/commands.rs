//! The chess commands, as they are typed.

use clap::Subcommand;

use super::arguments::{BOARD, BoardList, Drawing, Limit, Named, Notation, Page, Ranking, Scored};
use super::{analysis, coaching, games, players, tournament};
use crate::chess::{BoardQuery, Piece};
use crate::cli::values::count;
use crate::filter_options::FilterOptions;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    #[command(
        name = "resumen",
        about = "Resume la colección, con un histograma de puntuaciones",
        after_help = examples!("ajedrez resumen")
    )]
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
        after_help = examples!(
            "ajedrez explorar",
            "ajedrez explorar --jugadas \"e4 c5\" --jugador \"Carlsen,M\""
        )
    )]
    Explore {
        #[arg(value_name = "TABLERO", conflicts_with_all = ["jugadas", "posicion"], help = BOARD)]
        board: Option<BoardQuery>,
        #[command(flatten)]
        drawing: Drawing,
        #[command(flatten)]
        notation: Notation,
        #[command(flatten)]
        filter: FilterOptions,
    },
    #[command(
        name = "partidas",
        about = "Busca partidas, y las lista, las cuenta o las escribe",
        after_help = examples!(
            "ajedrez partidas --jugador Ana --color negras --resultado pierde --ritmo blitz --desde 2024",
            "ajedrez partidas --material \"RTP*-RTP*\" --orden elo --limite 10",
            "ajedrez partidas --jugador Ana --pgn --anotadas > ana.pgn",
            "ajedrez partidas --mate --limite 12 --salida mates.pdf"
        )
    )]
    Games(games::ListArgs),
    #[command(
        name = "partida",
        about = "Muestra una partida, con sus comentarios y variantes",
        after_help = examples!("ajedrez partida 7", "ajedrez partida 7 --jugada 12n --salida tablero.svg")
    )]
    Game(games::GameArgs),
    #[command(
        name = "jugador",
        about = "Muestra los resultados, el Elo y las aperturas de un jugador",
        after_help = examples!(
            "ajedrez jugador \"Carlsen,M\"",
            "ajedrez jugador Ana --por mes --desde 2024 --salida elo.svg"
        )
    )]
    Profile(players::ProfileArgs),
    #[command(
        name = "informe",
        about = "Repasa a un jugador: resultados, aperturas, Elo, y dónde y cuándo falla",
        after_help = examples!("ajedrez informe Ana --ritmo blitz --desde 2024", "ajedrez informe Ana --salida informe.pdf")
    )]
    Report(coaching::ReportArgs),
    #[command(
        name = "repertorio",
        about = "Dice dónde se sale un jugador de su repertorio, o qué juega un rival contra él",
        after_help = examples!(
            "ajedrez repertorio blancas.pgn --color blancas --jugador Ana",
            "ajedrez repertorio blancas.pgn --color blancas --contra Beto"
        )
    )]
    Repertoire(coaching::RepertoireArgs),
    #[command(
        name = "errores",
        about = "Lista las peores jugadas de las partidas analizadas o con evaluaciones",
        after_help = examples!("ajedrez errores --jugador Ana --limite 12 --salida errores.pdf")
    )]
    Mistakes(games::MistakesArgs),
    #[command(
        name = "analizar",
        about = "Evalúa las posiciones de las partidas con un motor, como Stockfish",
        after_help = examples!(
            "ajedrez analizar --jugador Ana --desde 2024",
            "ajedrez analizar --motor /usr/games/stockfish --nodos 1000000 --evento Abierto"
        )
    )]
    Analyse(analysis::AnalyseArgs),
    #[command(
        name = "ejercicios",
        about = "Saca ejercicios de una sola respuesta de las ocasiones perdidas, con un motor",
        after_help = examples!("ajedrez ejercicios --jugador Ana --limite 12 --salida hoja.pdf")
    )]
    Exercises(analysis::ExercisesArgs),
    #[command(
        name = "torneo",
        about = "Muestra la clasificación y el cuadro de resultados de un torneo",
        after_help = examples!(
            "ajedrez torneo --lista",
            "ajedrez torneo --evento Linares --desde 1994 --hasta 1994",
            "ajedrez torneo --evento \"Abierto de Otoño\" --desempate directo,buchholz-1"
        )
    )]
    Tournament(tournament::TournamentArgs),
    #[command(
        name = "alias",
        about = "Cuenta varias grafías de un nombre como un solo jugador",
        after_help = examples!("ajedrez alias --sugerir", "ajedrez alias \"Carlsen, Magnus\" \"Carlsen,M\"")
    )]
    Alias(players::AliasArgs),
    #[command(
        name = "legales",
        about = "Lista las jugadas legales de una posición",
        after_help = examples!("ajedrez legales inicial")
    )]
    Legal {
        #[arg(value_name = "TABLERO", help = BOARD)]
        board: BoardQuery,
        #[command(flatten)]
        notation: Notation,
    },
    #[command(
        name = "mejor-jugador",
        about = "Dice quién tiene más victorias",
        after_help = examples!("ajedrez mejor-jugador")
    )]
    BestPlayer(FilterOptions),
    #[command(
        name = "ganadas",
        about = "Cuenta las victorias de un jugador",
        after_help = examples!("ajedrez ganadas mahdii")
    )]
    Wins {
        #[command(flatten)]
        player: Named,
        #[command(flatten)]
        filter: FilterOptions,
    },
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
    #[command(
        name = "invictos",
        about = "Lista a los jugadores que nunca perdieron",
        after_help = examples!("ajedrez invictos --min-partidas 5")
    )]
    Undefeated(Ranking),
    #[command(
        name = "ha-jugado",
        about = "Dice si un jugador ha pasado por un tablero",
        after_help = examples!("ajedrez ha-jugado mahdii inicial")
    )]
    HasPlayed {
        #[command(flatten)]
        player: Named,
        #[arg(value_name = "TABLERO", help = BOARD)]
        board: BoardQuery,
        #[command(flatten)]
        drawing: Drawing,
    },
    #[command(
        name = "ordenar",
        about = "Lista todos los tableros, ordenados por puntuación de forma estable",
        after_help = examples!(
            "ajedrez ordenar --desde 1000 --limite 20",
            "ajedrez ordenar --tableros lista.txt"
        )
    )]
    Sort {
        #[arg(
            long = "desde",
            alias = "saltar",
            value_name = "I",
            default_value = "0",
            value_parser = count,
            help = "Índice del primero"
        )]
        from: usize,
        #[command(flatten)]
        limit: Limit,
        #[command(flatten)]
        list: BoardList,
        #[arg(
            long = "pasos",
            help = "Muestra cómo parte y mezcla la ordenación, y cuánto compara"
        )]
        with_steps: bool,
        #[arg(
            long = "muestra",
            value_name = "N",
            requires = "with_steps",
            value_parser = count,
            help = "Con --pasos, ordena solo N tableros, repartidos por las primeras partidas"
        )]
        sample: Option<usize>,
    },
    #[command(
        name = "buscar",
        about = "Da el índice del primer tablero con una puntuación, o dónde iría",
        after_help = examples!("ajedrez buscar -24")
    )]
    Search {
        #[command(flatten)]
        scored: Scored,
        #[arg(long = "pasos", help = "Muestra cada paso de la búsqueda binaria")]
        with_steps: bool,
    },
    #[command(
        name = "contar",
        about = "Cuenta los tableros con una puntuación",
        after_help = examples!("ajedrez contar 0")
    )]
    Count(Scored),
    #[command(
        name = "tablero",
        about = "Muestra el primer tablero con una puntuación",
        after_help = examples!("ajedrez tablero 9 --salida tablero.svg")
    )]
    First {
        #[command(flatten)]
        scored: Scored,
        #[command(flatten)]
        drawing: Drawing,
    },
    #[command(
        name = "mayor-tablero",
        about = "Muestra el tablero de mayor puntuación",
        after_help = examples!("ajedrez mayor-tablero")
    )]
    Highest {
        #[command(flatten)]
        list: BoardList,
        #[command(flatten)]
        drawing: Drawing,
    },
    #[command(
        name = "mediana",
        about = "Da la puntuación mediana de los tableros",
        after_help = examples!("ajedrez mediana")
    )]
    Median(BoardList),
    #[command(
        name = "repeticiones",
        about = "Cuenta las veces que aparece un tablero, o cada uno",
        after_help = examples!(
            "ajedrez repeticiones inicial",
            "ajedrez repeticiones --formato csv > tableros.csv"
        )
    )]
    Repetitions {
        #[arg(value_name = "TABLERO", help = BOARD)]
        board: Option<BoardQuery>,
        #[command(flatten)]
        list: BoardList,
        #[command(flatten)]
        drawing: Drawing,
    },
    #[command(
        name = "frecuentes",
        about = "Lista los tableros que más se repiten",
        after_help = examples!("ajedrez frecuentes 5")
    )]
    Frequent {
        #[arg(value_name = "N", value_parser = count, help = "Cuántos")]
        count: usize,
        #[command(flatten)]
        list: BoardList,
    },
    #[command(
        name = "partida-mas-corta",
        about = "Da los turnos de la partida más corta, contando el tablero inicial",
        after_help = examples!("ajedrez partida-mas-corta")
    )]
    Shortest,
    #[command(
        name = "total-jugadas",
        about = "Suma las jugadas de los dos bandos en todas las partidas",
        after_help = examples!("ajedrez total-jugadas")
    )]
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
        about = "Cuenta las partidas que son copia de otra, y decide si cuentan",
        after_help = examples!("ajedrez duplicadas --lista")
    )]
    Duplicates {
        #[arg(
            long = "excluir",
            conflicts_with = "include",
            help = "Vuelve a contar cada partida una sola vez, que es lo normal"
        )]
        exclude: bool,
        #[arg(
            long = "incluir",
            help = "Cuenta todas las copias en todas las respuestas"
        )]
        include: bool,
        #[arg(long = "lista", conflicts_with_all = ["exclude", "include"], help = "Dice cuál repite a cuál")]
        lists: bool,
        #[command(flatten)]
        page: Page,
    },
    #[command(
        name = "indice",
        about = "Dice si el índice de tableros es completo o compacto, o lo cambia",
        after_help = examples!("ajedrez indice --compacto")
    )]
    Index {
        #[arg(
            long = "compacto",
            conflicts_with = "full",
            help = "Un tercio del espacio; los tableros con capturas se buscan en las partidas"
        )]
        compact: bool,
        #[arg(long = "completo", help = "Todos los tableros, en la tabla boards")]
        full: bool,
    },
    #[command(
        name = "reindexar",
        about = "Rehace los índices de las partidas a partir de la tabla games",
        after_help = examples!("ajedrez reindexar")
    )]
    Reindex,
}
