//! The command line: arguments, a call or two, output.

/// The examples that close a command's help.
macro_rules! examples {
    ($($line:literal),+) => { concat!("Ejemplos:", $("\n  tool ", $line),+) };
}

mod app;
mod chess;
mod demo;
mod errors;
mod family;
mod grid;
mod import;
mod output;
mod remove;
mod status;
mod usage;

use std::ffi::OsString;
use std::io::{BufWriter, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use self::app::{App, Database};
use self::output::{Format, Output};

#[derive(Parser)]
#[command(
    name = "tool",
    bin_name = "tool",
    version,
    about = "Algogrillas, análisis de partidas de ajedrez y parentescos, desde un solo fichero SQLite",
    after_help = examples!("import --ejemplos", "grilla --numero 7 --solucion", "ajedrez mejor-jugador", "parentesco Isla Kevin")
)]
struct Cli {
    #[arg(
        long,
        global = true,
        value_name = "RUTA",
        display_order = 100,
        help = "Base de datos; si falta, TOOL_DB o tool.db"
    )]
    db: Option<PathBuf>,
    #[arg(
        long = "formato",
        global = true,
        value_name = "FORMATO",
        display_order = 101,
        hide_possible_values = true,
        help = "texto (por defecto), json o csv"
    )]
    format: Option<Format>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[command(
        about = "Importa ficheros o carpetas: palabras, frases, partidas y árboles familiares",
        after_help = examples!("import data/", "import partidas.pgn.zst familia.ged", "import --tipo parentesco vinculos.csv")
    )]
    Import(import::Args),
    #[command(name = "estado", about = "Dice qué hay guardado y de qué ficheros viene", after_help = examples!("estado"))]
    Status,
    #[command(
        name = "rechazos",
        about = "Lista los registros que no se importaron, con su línea y su motivo",
        after_help = examples!("rechazos --formato csv")
    )]
    Rejections,
    #[command(
        name = "quitar",
        about = "Olvida ficheros importados, como si nunca se hubieran importado",
        after_help = examples!("quitar partidas.pgn", "quitar --ejemplos")
    )]
    Remove(remove::Args),
    #[command(
        name = "grilla",
        about = "Crea y juega algogrillas",
        after_help = examples!(
            "grilla",
            "grilla --numero 7 --solucion",
            "grilla -n 7 --salida grilla.pdf",
            "grilla --frase \"Más vale tarde que nunca\" --preferir vocabulario.txt"
        )
    )]
    Grid(grid::Args),
    #[command(
        name = "ajedrez",
        subcommand,
        about = "Analiza las partidas de ajedrez importadas",
        after_help = examples!("ajedrez mejor-jugador", "ajedrez explorar --jugadas \"e4 c5\"", "ajedrez resumen")
    )]
    Chess(chess::Command),
    #[command(
        name = "parentesco",
        about = "Dice qué es B de A, y cuánta sangre comparten",
        after_help = examples!("parentesco Tariq Uma", "parentesco I1 I5 --salida vinculo.svg", "parentesco --pares pares.csv")
    )]
    Kinship(family::PairArgs),
    #[command(
        name = "familia",
        subcommand,
        about = "Busca personas, mide la consanguinidad y dibuja árboles",
        after_help = examples!("familia buscar felipe", "familia consanguinidad --limite 5", "familia arbol Uma")
    )]
    Family(family::Command),
    #[command(about = "Muestra el programa con los datos de ejemplo, sin escribir nada", after_help = examples!("demo"))]
    Demo,
    #[command(
        name = "completar",
        about = "Escribe el autocompletado para una shell",
        after_help = examples!(
            "completar bash > ~/.local/share/bash-completion/completions/tool",
            "completar fish > ~/.config/fish/completions/tool.fish"
        )
    )]
    Complete {
        #[arg(
            value_name = "SHELL",
            hide_possible_values = true,
            help = "bash, zsh, fish, elvish o powershell"
        )]
        shell: clap_complete::Shell,
    },
}

impl Command {
    fn run(self, app: &mut App) -> Result<()> {
        match self {
            Command::Import(args) => import::run(app, &args),
            Command::Status => status::contents(app),
            Command::Rejections => status::rejections(app),
            Command::Remove(args) => remove::run(app, &args),
            Command::Grid(args) => grid::run(app, args),
            Command::Chess(command) => chess::run(app, command),
            Command::Kinship(args) => family::relate(app, &args),
            Command::Family(command) => family::run(app, command),
            Command::Demo => demo::run(app),
            Command::Complete { shell } => {
                // Into memory first: the generator panics if it can't write.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "tool", &mut script);
                app.out.raw(&script)
            }
        }
    }
}

/// Runs `tool`. The exit status is decided here alone.
pub fn run_tool(mut arguments: Vec<OsString>) -> ExitCode {
    ignore_file_size_signal();
    if let Some(first) = arguments.get_mut(1).filter(|first| *first == "ayuda") {
        *first = "help".into();
    }
    let mut stdout = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
    let mut path = PathBuf::from(app::DEFAULT_DATABASE);
    let outcome = match Cli::try_parse_from(arguments) {
        Ok(Cli {
            db,
            format,
            command,
        }) => {
            let from_environment = std::env::var_os("TOOL_DB").filter(|path| !path.is_empty());
            path = db.or(from_environment.map(PathBuf::from)).unwrap_or(path);
            let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
            let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
            let with_color = std::io::stdout().is_terminal() && !is_set("NO_COLOR") && !is_dumb;
            let out = Output::new(&mut stdout, format.unwrap_or_default(), with_color);
            command.run(&mut App {
                database: Database::File(path.clone()),
                out,
            })
        }
        Err(error) if error.use_stderr() => Err(usage::explain(&error).into()),
        Err(help) => stdout
            .write_all(usage::in_spanish(&help.to_string()).as_bytes())
            .map_err(Into::into),
    };
    match outcome.and_then(|()| Ok(stdout.flush()?)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if errors::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            drop(stdout);
            output::tell(&errors::explain(&error, &path));
            ExitCode::from(if error.is::<usage::WrongUsage>() {
                2
            } else {
                1
            })
        }
    }
}

/// Under a limit on file size, a write then fails with an error that we can explain, instead of killing us.
fn ignore_file_size_signal() {
    #[cfg(unix)]
    // SAFETY: ignoring a signal installs no handler, and no other thread exists yet.
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
}
