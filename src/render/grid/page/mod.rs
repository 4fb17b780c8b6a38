//! The page that plays a puzzle, whole or as three pieces for another page to embed.
//!
//! The pieces need no inline script or style, and use no ids. Every rule of [`STYLE`] is under the
//! class `algogrilla`, and [`SCRIPT`], a module, brings to life each element that has it. The
//! puzzle is all in the markup, so it prints without the script.

use xxhash_rust::xxh3::xxh3_64;

use crate::grid::{Cell, Level, Puzzle, Row};
use crate::render::markup as escaped;

pub const STYLE: &str = include_str!("page.css");
pub const SCRIPT: &str = concat!(
    include_str!("game.js"),
    include_str!("memory.js"),
    include_str!("view.js"),
    include_str!("page.js")
);

/// For a page that has nothing else.
const OWN_PAGE_STYLE: &str = ":root { color-scheme: light dark; }
body { max-width: 68rem; margin: 0 auto; padding: 0 0.5rem; }
@media print { :root { color-scheme: light; } }
";
/// A phone's keyboard then makes the page shorter, and does not cover it.
const VIEWPORT: &str = "width=device-width, initial-scale=1, interactive-widget=resizes-content";
/// Keeps a browser from correcting or suggesting the answer.
const INPUT_ATTRIBUTES: &str = concat!(
    r#"autocomplete="off" autocapitalize="none" autocorrect="off" "#,
    r#"spellcheck="false" enterkeyhint="next" maxlength="80""#,
);

/// One self-contained file.
pub fn html(puzzle: &Puzzle) -> String {
    let title = escaped(&puzzle.title());
    let markup = markup(puzzle);
    format!(
        r#"<!DOCTYPE html>
<html lang="es">
<head>
<meta charset="utf-8">
<meta name="viewport" content="{VIEWPORT}">
<title>{title}</title>
<style>
{OWN_PAGE_STYLE}{STYLE}</style>
</head>
<body>
<main>
{markup}</main>
<script type="module">
{SCRIPT}</script>
</body>
</html>
"#
    )
}

/// One element, which holds the answers.
pub fn markup(puzzle: &Puzzle) -> String {
    let numbered = || puzzle.rows.iter().zip(1..);
    let rows = String::from_iter(numbered().map(|(row, number)| grid_row(puzzle, row, number)));
    let clues = String::from_iter(numbered().map(|(row, number)| clue(row, number)));
    let pool = pool(puzzle);
    // Progress is kept under this name, which another level or a mended clue does not change.
    let words = puzzle.rows.iter().map(|row| row.entry.syllables.join("-"));
    let key = xxh3_64(Vec::from_iter(words).join(" ").as_bytes());
    let large = if puzzle.handout.is_large_print {
        " large"
    } else {
        ""
    };
    let title = escaped(&puzzle.title());
    let subtitle = puzzle
        .subtitle()
        .map(|name| format!(" <small>{name}</small>"));
    let subtitle = subtitle.unwrap_or_default();
    let [task, reward] = puzzle.level().instructions();
    let promise = escaped(&puzzle.promise());
    let phrase = escaped(&puzzle.phrase);
    let credit = escaped(&puzzle.credit());
    format!(
        r#"<article class="algogrilla{large}" lang="es" data-key="algogrilla-{key:016x}">
<h1>{title}{subtitle}</h1>
<p class="pupil"><span>Nombre:</span> <span>Fecha:</span></p>
<p class="help"><span>{task}</span> <span>{reward}</span></p>
<blockquote class="phrase" tabindex="-1" hidden><p>{phrase}</p><cite>{credit}</cite></blockquote>
<div class="table">
<div class="board">
<div class="grid" aria-hidden="true">
{rows}</div>
<section class="clues"><h2>DEFINICIONES</h2>
<ol>
{clues}</ol></section>
</div>
<section class="dock" aria-label="Fila en juego">
<div class="asking">
<button type="button" class="previous" aria-label="Fila anterior">↑</button>
<p class="current" aria-live="polite"></p>
<button type="button" class="next" aria-label="Fila siguiente">↓</button>
</div>
<div class="answering">
<input class="answer" {INPUT_ATTRIBUTES}>
<button type="button" class="erase">Borrar</button>
<button type="button" class="hint">Pista</button>
</div>
{pool}</section>
</div>
<p class="promise">{promise}</p>
<p class="ending"><button type="button" class="restart">Empezar de nuevo</button>
<span class="score" aria-live="polite"></span></p>
</article>
"#
    )
}

/// Every row has as many places as the grid is wide, so that its columns line up.
fn grid_row(puzzle: &Puzzle, row: &Row, number: usize) -> String {
    let syllables = escaped(&row.entry.syllables.join("-"));
    let before = "<i></i>".repeat(row.indent);
    let cells: String = puzzle.cells(row).into_iter().map(cell).collect();
    let after = "<i></i>".repeat(puzzle.width() - row.indent - row.length());
    format!(
        r#"<div class="row" data-syllables="{syllables}">{before}<b>{number}</b>{cells}{after}</div>"#
    ) + "\n"
}

fn cell(cell: Cell) -> String {
    let marked = if cell.in_phrase { " marked" } else { "" };
    let given = if cell.is_given {
        format!(r#" data-given="{}""#, escaped(&cell.letter.to_string()))
    } else {
        String::new()
    };
    format!(r#"<span class="cell{marked}"{given}><span></span></span>"#)
}

/// The arrow keys go from row to row, so Tab passes over the clues.
fn clue(row: &Row, number: usize) -> String {
    let content = format!("<b>{number}</b> <span>{}</span>", escaped(&row.prompt()));
    format!(r#"<li><button type="button" tabindex="-1">{content}</button></li>"#) + "\n"
}

fn pool(puzzle: &Puzzle) -> String {
    if puzzle.level() == Level::Hard {
        return String::new();
    }
    let tile = |syllable| format!(r#"<button type="button">{}</button>"#, escaped(syllable));
    let tiles: String = puzzle.pool(|_| true).into_iter().map(tile).collect();
    format!(r#"<h2>SÍLABAS</h2><div class="pool" role="group" aria-label="Sílabas">{tiles}</div>"#)
        + "\n"
}
