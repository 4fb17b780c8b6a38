//! One self-contained page. The puzzle is all in the markup, so it prints without the script.

use xxhash_rust::xxh3::xxh3_64;

use crate::grid::{Cell, Entry, Puzzle};
use crate::render::markup;

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");

const HELP: &str = "Elija una fila y escriba su palabra, o fórmela tocando las sílabas. \
                    Las columnas marcadas esconden una frase.";
const ACTIONS: &str = concat!(
    r#"<button type="button" id="erase">Borrar</button> "#,
    r#"<button type="button" id="hint">Pista</button> "#,
    r#"<button type="button" id="restart">Empezar de nuevo</button> "#,
    r#"<span id="score" aria-live="polite"></span>"#,
);
/// Keeps a browser from correcting or suggesting the answer.
const INPUT_ATTRIBUTES: &str = concat!(
    r#"autocomplete="off" autocapitalize="none" autocorrect="off" "#,
    r#"spellcheck="false" enterkeyhint="next""#,
);

pub fn html(puzzle: &Puzzle) -> String {
    let mut rows = String::new();
    let mut clues = String::new();
    for (entry, number) in puzzle.rows.iter().zip(1..) {
        rows += &row(puzzle, entry, number);
        clues += &clue(entry, number);
    }
    let buttons: Vec<String> = puzzle.syllables(|_| true).into_iter().map(button).collect();
    let syllables = buttons.join(" ");
    let longest = puzzle.width();
    // Progress is kept under this name, so two different puzzles never share it.
    let key = xxh3_64(format!("{rows}{clues}").as_bytes());
    let title = markup(&puzzle.title());
    let promise = markup(&puzzle.promise());
    let phrase = markup(&puzzle.phrase);
    let credit = markup(&puzzle.credit());
    format!(
        r#"<!DOCTYPE html>
<html lang="es">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{STYLE}</style>
</head>
<body data-key="algogrilla-{key:016x}" style="--letters: {longest}">
<h1>{title}</h1>
<p class="help">{HELP}</p>
<blockquote id="phrase" tabindex="-1" hidden><p>{phrase}</p><cite>{credit}</cite></blockquote>
<main>
<section id="grid" aria-label="Grilla">
{rows}</section>
<section id="clues"><h2>DEFINICIONES</h2>
<ol>
{clues}</ol></section>
</main>
<footer>
<p id="current" aria-live="polite"></p>
<h2>SÍLABAS</h2>
<p id="syllables">{syllables}</p>
<p class="actions">{ACTIONS}</p>
</footer>
<p class="promise">{promise}</p>
<script type="module">
{SCRIPT}</script>
</body>
</html>
"#
    )
}

fn row(puzzle: &Puzzle, entry: &Entry, number: usize) -> String {
    let syllables = markup(&entry.syllables.join("-"));
    let squares: String = puzzle.cells(entry).into_iter().map(square).collect();
    let input = format!(r#"<input id="row{number}" {INPUT_ATTRIBUTES}>"#);
    let content = format!("<b>{number}</b>{squares}{input}");
    format!(r#"<div class="row" data-syllables="{syllables}">{content}</div>"#) + "\n"
}

fn square(cell: Cell) -> &'static str {
    if cell.in_phrase {
        r#"<span class="marked"></span>"#
    } else {
        "<span></span>"
    }
}

fn clue(entry: &Entry, number: usize) -> String {
    let clue = markup(&entry.clue);
    format!(r#"<li><label for="row{number}">{clue}</label></li>"#) + "\n"
}

fn button(syllable: &str) -> String {
    format!(r#"<button type="button">{}</button>"#, markup(syllable))
}
