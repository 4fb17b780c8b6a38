//! What the user has decided: the list of edits, aliases, joins, and whether duplicate games count.

use super::family::ask_about;
use super::reply::Reply;
use super::request::Request;
use crate::answers::edits::EditError;
use crate::answers::{self, Result, chess, family};
use crate::changes::{self, Undone};
use crate::render::Format;
use crate::render::site::{Address, ROWS_A_PAGE, Section, edits as pages};
use crate::text::{listed, quoted};

pub fn list(request: &mut Request) -> Result<Reply> {
    let paging = request.paging("pagina", ROWS_A_PAGE);
    let edits = request.take(answers::edits::edits(&request.database)?);
    if request.wants("csv") {
        return Reply::table("cambios.csv", Format::Excel, edits);
    }
    Ok(pages::list(&request.form, &edits, paging).into())
}

pub fn ask_to_undo(request: &mut Request) -> Result<Reply> {
    let number = edit_number(request);
    let edits = request.take(answers::edits::edits(&request.database)?);
    let edit = edits.iter().find(|edit| edit.number == number);
    Ok(pages::undoing(&request.form, edit.ok_or(EditError::NoSuchEdit { number })?).into())
}

pub fn undo(request: &mut Request) -> Result<Reply> {
    let number = edit_number(request);
    let Undone(edit) = request.take(changes::undo(&request.database, Some(number))?);
    let message = format!("deshecho el cambio {}: {}", edit.number, edit.description);
    Ok(Reply::Done(message, Section::Edits.address()))
}

/// No edit has the number 0, so a request that names none never undoes the last by mistake.
fn edit_number(request: &Request) -> u64 {
    request
        .text("numero")
        .and_then(|it| it.parse().ok())
        .unwrap_or(0)
}

pub fn aliases(request: &mut Request) -> Result<Reply> {
    let paging = request.paging("pagina", ROWS_A_PAGE);
    let stored = request.take(chess::aliases(&request.database)?);
    let suggested = chess::suggested_aliases(&request.database, paging.limit_from_start())?;
    Ok(pages::aliases(&request.form, &stored, &suggested.value, paging).into())
}

pub fn add_aliases(request: &mut Request) -> Result<Reply> {
    let player = request.text("jugador").unwrap_or_default();
    let others = Vec::from_iter(
        request
            .address()
            .all("alias")
            .into_iter()
            .map(str::to_owned),
    );
    if player.is_empty() {
        request
            .form
            .fail("jugador", "escriba el nombre que debe quedar");
    } else if others.is_empty() {
        request
            .form
            .fail("alias", "escriba o marque el otro nombre del jugador");
    }
    if request
        .ask("alias", |database| {
            changes::add_aliases(database, &player, &others)
        })?
        .is_none()
    {
        return aliases(request);
    }
    let others = listed(&Vec::from_iter(others.iter().map(|it| quoted(it))), "y");
    let message = format!(
        "las partidas de {others} cuentan ahora como de {}",
        quoted(&player)
    );
    Ok(Reply::Done(message, Address::of("/alias")))
}

pub fn remove_alias(request: &mut Request) -> Result<Reply> {
    let alias = request.text("alias").unwrap_or_default();
    request.take(changes::remove_aliases(
        &request.database,
        std::slice::from_ref(&alias),
    )?);
    let message = format!("{} vuelve a ser un jugador aparte", quoted(&alias));
    Ok(Reply::Done(message, Address::of("/alias")))
}

pub fn joins(request: &mut Request) -> Result<Reply> {
    let paging = request.paging("pagina", ROWS_A_PAGE);
    let joins = request.take(family::joins(&request.database)?);
    let references = family::references(&request.database)?.value;
    Ok(pages::joins(&request.form, &joins, &references, paging).into())
}

pub fn join(request: &mut Request) -> Result<Reply> {
    let [a, b] = ["a", "b"].map(|field| request.text(field).unwrap_or_default());
    for (field, _) in [("a", &a), ("b", &b)]
        .iter()
        .filter(|(_, typed)| typed.is_empty())
    {
        request.form.fail(field, "escriba un nombre");
    }
    // A choice among namesakes is a link, and must lead back to the form.
    request.form.address = request.address().at("/uniones", &["a", "b", "desde"]);
    let Some(joined) = ask_about(request, &["a", "b"], |database| {
        changes::join(database, &a, &b)
    })?
    else {
        return joins(request);
    };
    let next = match request.text("desde").as_deref() {
        Some("duplicados") => pages::likely_same_address(),
        _ => Address::of("/uniones"),
    };
    Ok(match joined.suggestions.is_empty() {
        true => Reply::Done(joined.sentence(), next),
        false => pages::parents_to_join(&request.form, &joined, &next).into(),
    })
}

pub fn separate(request: &mut Request) -> Result<Reply> {
    let person = request.text("persona").unwrap_or_default();
    let separated = request.take(changes::separate(&request.database, &person)?);
    Ok(Reply::Done(separated.sentence(), Address::of("/uniones")))
}

pub fn duplicate_games(request: &mut Request) -> Result<Reply> {
    if request.wants("csv") {
        let all = chess::repeats(&request.database, 0, usize::MAX)?.value;
        return Reply::table("duplicadas.csv", Format::Excel, all);
    }
    let paging = request.paging("pagina", ROWS_A_PAGE);
    let duplicates = request.take(chess::duplicates(&request.database)?);
    let repeats = request.take(chess::repeats(
        &request.database,
        paging.offset(),
        paging.limit(),
    )?);
    Ok(pages::duplicate_games(&request.form, &duplicates, &repeats.collect()?, paging).into())
}

pub fn count_duplicate_games(request: &mut Request) -> Result<Reply> {
    let are_counted = request.is_on("incluir");
    request.take(changes::exclude_duplicates(
        &request.database,
        !are_counted,
    )?);
    let message = match are_counted {
        true => "ahora cuentan todas las copias de cada partida",
        false => "ahora cada partida cuenta una sola vez",
    };
    Ok(Reply::Done(message.to_owned(), Address::of("/duplicadas")))
}
