//! One self-contained page. The puzzle is all in the markup, so it prints without the script.

use std::fmt::Write;

use xxhash_rust::xxh3::xxh3_64;

use crate::grid::Puzzle;
use crate::render::markup;

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");

pub fn html(puzzle: &Puzzle) -> String {
    let (mut rows, mut clues) = (String::new(), String::new());
    for (row, number) in puzzle.rows.iter().zip(1..) {
        let square = |cell: crate::grid::Cell| {
            if cell.in_phrase {
                r#"<span class="marked"></span>"#
            } else {
                "<span></span>"
            }
        };
        let squares: String = puzzle.cells(row).into_iter().map(square).collect();
        let syllables = markup(&row.syllables.join("-"));
        // Writing to a string can't fail.
        let _ = writeln!(
            rows,
            r#"<div class="row" data-syllables="{syllables}"><b>{number}</b>{squares}<input id="row{number}" autocomplete="off" autocapitalize="none" autocorrect="off" spellcheck="false" enterkeyhint="next"></div>"#
        );
        let _ = writeln!(
            clues,
            r#"<li><label for="row{number}">{}</label></li>"#,
            markup(&row.clue)
        );
    }
    let button = |syllable: &str| format!(r#"<button type="button">{}</button>"#, markup(syllable));
    let syllables = puzzle
        .syllables(|_| true)
        .into_iter()
        .map(button)
        .collect::<Vec<_>>()
        .join(" ");
    let longest = puzzle
        .rows
        .iter()
        .map(|row| puzzle.cells(row).len())
        .max()
        .unwrap_or(0);
    // Progress is kept under this name, so two different puzzles never share it.
    let key = xxh3_64(format!("{rows}{clues}").as_bytes());
    let [title, promise, phrase, credit] = [
        &puzzle.title(),
        &puzzle.promise(),
        &puzzle.phrase,
        &puzzle.credit(),
    ]
    .map(|text| markup(text));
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
<p class="help">Elija una fila y escriba su palabra, o fórmela tocando las sílabas. Las columnas marcadas esconden una frase.</p>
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
<p class="actions"><button type="button" id="erase">Borrar</button> <button type="button" id="hint">Pista</button> <button type="button" id="restart">Empezar de nuevo</button> <span id="score" aria-live="polite"></span></p>
</footer>
<p class="promise">{promise}</p>
<script type="module">
{SCRIPT}</script>
</body>
</html>
"#
    )
}
