#[cfg(unix)]
pub mod engine;
pub mod pdf_text;
pub mod server;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use rand::Rng;
use rand_pcg::Pcg32;
use serde_json::Value;
use shakmaty::san::SanPlus;
use shakmaty::{CastlingMode, Chess, Position, Square};

pub const TOOL: &str = env!("CARGO_BIN_EXE_tool");
pub const INITIAL: &str = "rnbqkbnrpppppppp................................PPPPPPPPRNBQKBNR";
/// Exactly the words that fill [`PHRASE`].
pub const WORDS: &str = "\
    evaporar|e-va-po-rar|Lo que hace el sol con un charco\n\
    categoría|ca-te-go-rí-a|Nivel, dentro de una escala\n\
    impar|im-par|No tiene mitad entera\n\
    nórdico|nór-di-co|Sueco o noruego\n\
    escalón|es-ca-lón|Se sube de uno en uno\n\
    cabello|ca-be-llo|Se corta en la peluquería\n\
    ilegal|i-le-gal|Contrario a las normas\n\
    ogro|o-gro|Monstruo de cuento\n";
pub const PHRASE: &str = "\"¡Vamos Algogrilla!\"|2,5|Alan Turing\n";
pub const LINKS: &str = "padre,hijo\nÍñigo,Begoña\nÍñigo,Andrés\nBegoña,Sofía\n";

/// An empty folder to run the program in, with `tool.db` as its database.
pub struct Sandbox(tempfile::TempDir);

pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

/// Splits at spaces, except between single quotes.
fn arguments(line: &str) -> Vec<&str> {
    let mut arguments = Vec::new();
    for (index, part) in line.split('\'').enumerate() {
        let is_quoted = index % 2 == 1;
        if is_quoted {
            arguments.push(part);
        } else {
            arguments.extend(part.split_whitespace());
        }
    }
    arguments
}

impl Sandbox {
    pub fn new() -> Sandbox {
        Sandbox(tempfile::tempdir().unwrap())
    }

    /// With some files written and imported.
    pub fn with(files: &[(&str, &str)]) -> Sandbox {
        let sandbox = Sandbox::new();
        let mut line = String::from("import");
        for (name, content) in files {
            sandbox.write(name, content);
            line += &format!(" {name}");
        }
        sandbox.ok(&line);
        sandbox
    }

    pub fn with_examples() -> Sandbox {
        let sandbox = Sandbox::new();
        sandbox.ok("import --ejemplos");
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).unwrap()).into_owned()
    }

    pub fn file_names(&self) -> Vec<String> {
        let mut names: Vec<_> = fs::read_dir(self.path(""))
            .unwrap()
            .map(|file| file.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    pub fn program(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("")).env_remove("TOOL_DB");
        command.env_remove("TOOL_MOTOR");
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = self.program(TOOL);
        command.args(arguments(line));
        command
    }

    /// A shell script, with `tool` on its path.
    pub fn shell(&self, script: &str) -> Ran {
        let folder = Path::new(TOOL).parent().unwrap();
        let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
        let mut shell = self.program("sh");
        shell.args(["-c", script]).env("PATH", path);
        finish(&mut shell, b"")
    }

    pub fn feed(&self, line: &str, input: impl AsRef<[u8]>) -> Ran {
        finish(&mut self.command(line), input.as_ref())
    }

    pub fn run(&self, line: &str) -> Ran {
        self.feed(line, "")
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.status, Some(0), "{line}: {}", ran.err);
        ran.out
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{line} --formato json"))).unwrap()
    }

    /// One key of the first file in an import's report.
    #[track_caller]
    pub fn imported(&self, arguments: &str, key: &str) -> Value {
        self.json(&format!("import {arguments}"))["fuentes"][0][key].take()
    }

    /// Every link, as `parent>child`.
    pub fn links(&self) -> Vec<String> {
        self.sql("SELECT parent || '>' || child FROM named_links ORDER BY 1")
    }

    /// One key of each item of a list.
    #[track_caller]
    pub fn column(&self, line: &str, key: &str) -> Value {
        column(&self.json(line), key)
    }

    /// Checks that a command fails with a message that holds all of `parts`.
    #[track_caller]
    pub fn fails(&self, line: &str, parts: &[&str]) {
        let ran = self.run(line);
        assert_eq!(ran.status, Some(1), "{line}: {}", ran.err);
        assert_eq!(ran.out, "", "{line}: {}", ran.err);
        assert_has(&ran.err, parts);
    }

    /// Takes away the right to write the database, and gives a way to feed a command after that.
    #[cfg(unix)]
    pub fn read_only(&self) -> impl Fn(&str, &str) -> Ran {
        use std::os::unix::fs::{MetadataExt, PermissionsExt};
        use std::os::unix::process::CommandExt;

        const NOBODY: u32 = 65534;
        // Permissions don't bind root, who must run a copy of the program as someone else.
        let is_root = fs::metadata(self.path("tool.db")).unwrap().uid() == 0;
        self.shell(&format!("cp '{TOOL}' copy"));
        for (name, mode) in [("", 0o755), ("tool.db", 0o444)] {
            fs::set_permissions(self.path(name), fs::Permissions::from_mode(mode)).unwrap();
        }
        move |line, input| {
            let mut command = self.program(self.path("copy"));
            if is_root {
                command.uid(NOBODY);
            }
            finish(command.args(arguments(line)), input.as_bytes())
        }
    }

    pub fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.path("tool.db")).unwrap()
    }

    /// The first column of a query's rows.
    pub fn sql(&self, query: &str) -> Vec<String> {
        let database = self.database();
        let mut statement = database.prepare(query).unwrap();
        statement
            .query_map([], |row| row.get(0))
            .unwrap()
            .map(Result::unwrap)
            .collect()
    }
}

pub fn finish(command: &mut Command, input: &[u8]) -> Ran {
    let mut child = command.spawn().unwrap();
    // The program may end without reading it all.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    Ran {
        status: output.status.code(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

pub fn column(list: &Value, key: &str) -> Value {
    list.as_array()
        .unwrap()
        .iter()
        .map(|item| item[key].clone())
        .collect()
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

pub fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

pub fn zip(members: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in members {
        archive
            .start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(content.as_ref()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// `tags` are `Name=value`, between semicolons.
pub fn tagged(tags: &str, game: String) -> String {
    let pairs = tags.split(';').filter_map(|tag| tag.split_once('='));
    let lines: Vec<String> = pairs
        .map(|(name, value)| format!("[{name} \"{value}\"]\n"))
        .collect();
    lines.concat() + &game
}

pub fn game(white: &str, black: &str, moves: &str, result: &str) -> String {
    format!(
        "[White \"{white}\"]\n[Black \"{black}\"]\n[Result \"{result}\"]\n\n{moves} {result}\n\n"
    )
}

pub struct SeededRng(Pcg32);

impl SeededRng {
    pub fn new(seed: u64) -> SeededRng {
        SeededRng(Pcg32::new(seed, 0))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }
}

/// Random legal moves from the usual start, in three notations.
#[derive(Default)]
pub struct RandomGame {
    pub san: Vec<String>,
    pub uci: Vec<String>,
    /// After each ply.
    pub boards: Vec<String>,
}

impl RandomGame {
    /// It has fewer plies only if the game ends sooner.
    pub fn new(rng: &mut SeededRng, plies: usize) -> RandomGame {
        const OPENING_PLIES: usize = 4;
        let mut play = RandomGame::default();
        let mut position = Chess::default();
        for ply in 0..plies {
            let legal = position.legal_moves();
            // Few choices at first, so that openings repeat.
            let choices = if ply < OPENING_PLIES {
                2
            } else {
                legal.len().max(1)
            };
            let Some(&chosen) = legal.get(rng.below(choices)) else {
                break;
            };
            let san = SanPlus::from_move_and_play_unchecked(&mut position, chosen);
            play.san.push(san.to_string());
            play.uci
                .push(chosen.to_uci(CastlingMode::Standard).to_string());
            play.boards.push(symbols(&position));
        }
        play
    }
}

/// A board as 64 characters, from a8 to h1.
fn symbols(position: &Chess) -> String {
    let symbol = |square: Square| {
        let piece = position.board().piece_at(square.flip_vertical());
        piece.map_or('.', |piece| piece.char())
    };
    Square::ALL.into_iter().map(symbol).collect()
}

/// Random legal games as PGN, no two of them duplicates, and every board of them in order.
pub fn random_games(seed: u64, count: usize) -> (String, Vec<String>) {
    let mut rng = SeededRng::new(seed);
    let mut pgn = String::new();
    let mut boards = Vec::new();
    for round in 0..count {
        let plies = rng.below(120);
        let play = RandomGame::new(&mut rng, plies);
        let white = format!("J{}", rng.below(5));
        let black = format!("J{}", 5 + rng.below(5));
        let result = rng.pick(&["1-0", "0-1", "1/2-1/2"]);
        pgn += &format!("[Round \"{seed}.{round}\"]\n");
        pgn += &game(&white, &black, &play.san.join(" "), result);
        boards.push(INITIAL.to_owned());
        boards.extend(play.boards);
    }
    (pgn, boards)
}

/// Only the PGN of [`random_games`].
pub fn random_pgn(seed: u64, count: usize) -> String {
    let (pgn, _) = random_games(seed, count);
    pgn
}
