//! The fields that a puzzle and a booklet share.

use crate::answers::Result;
use crate::answers::grid::{self, Fillers, ListReading, OwnPhrase, WordOptions};
use crate::grid::Handout;
use crate::render::site::grid::LISTS;
use crate::web::request::Request;

pub fn words(request: &mut Request) -> WordOptions {
    let [vocabulary, preferred, excluded, phrases, own_fillers] =
        LISTS.map(|(field, name, _)| request.list(field, name));
    let grade = request.parse("relleno");
    if vocabulary.is_some() && preferred.is_some() {
        let reason = "las palabras de la lección ya van primero; ponga estas con ellas";
        request.form.fail("preferir", reason);
    }
    if grade.is_some() && own_fillers.is_some() {
        let reason =
            "ya hay un relleno elegido; para usar el suyo, ponga «Relleno» en «Cualquiera»";
        request.form.fail("relleno-propio", reason);
    }
    WordOptions {
        preferred,
        vocabulary,
        phrases,
        excluded,
        fillers: grade
            .map(Fillers::Graded)
            .or(own_fillers.map(Fillers::Listed)),
        rows: request.parse("filas"),
        columns: request.parse("columnas"),
    }
}

pub fn own_phrase(request: &mut Request) -> Option<OwnPhrase> {
    Some(OwnPhrase {
        text: request.parse("frase")?,
        author: request.text("autor").unwrap_or_default(),
    })
}

pub fn handout(request: &mut Request) -> Handout {
    Handout {
        title: request.parse("titulo"),
        level: request.parse("nivel"),
        is_large_print: request.is_on("letra-grande"),
    }
}

/// How the lesson's list is read, and whether the sheets must wait until its teacher has seen that.
pub fn checked_reading(
    request: &mut Request,
    words: &WordOptions,
) -> Result<(Option<ListReading>, bool)> {
    let field = words
        .vocabulary
        .as_ref()
        .map_or("preferir", |_| "vocabulario");
    let reading = request.ask(field, |database| grid::list_reading(database, words))?;
    let reading = reading.flatten();
    let checked = request.address().get("leida");
    let is_held = |it: &ListReading| it.is_doubtful() && checked != Some(&it.fingerprint);
    let is_held = reading.as_ref().is_some_and(is_held);
    Ok((reading, is_held))
}
