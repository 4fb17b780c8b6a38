//! Analysis with an engine, the mistakes that it shows, and exercises to play.

use super::filter;
use crate::answers::chess::{
    self as answers, ExercisesQuery, FilterScope, MOST_EXERCISES, MissedChance, MistakesQuery,
    WhichGames,
};
use crate::answers::{Error, Result};
use crate::changes::{self, EngineChoice, Unwanted, read_nodes};
use crate::chess::GameFilter;
use crate::engine::find_engine;
use crate::filter_options::CONDITIONS;
use crate::render::Format;
use crate::render::chess::{analysis as words, worksheet_pdf};
use crate::render::site::Address;
use crate::render::site::chess::analysis::{self as pages, Attempt, Findings, USUAL_EXERCISES};
use crate::text::{counted, quoted};
use crate::web::reply::Reply;
use crate::web::request::Request;

const ROWS_A_PAGE: usize = 24;

pub fn overview(request: &mut Request) -> Result<Reply> {
    let filter = filter::read(request, FilterScope::Players);
    let paging = request.paging("pagina", ROWS_A_PAGE);
    let (offset, limit) = match (request.wants("csv"), request.wants("pdf")) {
        (true, _) => (0, usize::MAX),
        (_, true) => (0, MOST_EXERCISES),
        _ => (paging.offset(), paging.limit()),
    };
    let findings = if pages::shows_exercises(request.address()) {
        let query = exercises_query(filter, offset, limit);
        match request.ask("jugador", |database| answers::exercises(database, &query))? {
            Some(found) if request.wants("csv") => {
                return Reply::table("ejercicios.csv", Format::Excel, found);
            }
            Some(found) if request.wants("pdf") && !found.found.is_empty() => {
                let sheet = answers::exercises_worksheet(found.into())?.value;
                return Ok(Reply::Download("ejercicios.pdf", worksheet_pdf(&sheet)));
            }
            found => found.map(Findings::Exercises),
        }
    } else {
        let query = MistakesQuery {
            filter,
            offset,
            limit,
            letters: None,
        };
        match request.ask("jugador", |database| answers::mistakes(database, &query))? {
            Some(found) if request.wants("csv") => {
                return Reply::table("errores.csv", Format::Excel, found);
            }
            found => found.map(Findings::Mistakes),
        }
    };
    let engine = engine_choice(request, None).path;
    Ok(pages::overview(&request.form, engine.as_deref(), findings.as_ref(), paging).into())
}

pub fn analyse(request: &mut Request) -> Result<Reply> {
    let filter = filter::read(request, FilterScope::Players);
    let number = request.number("numero", 1..=u64::MAX);
    let nodes = request.read("nodos", read_nodes);
    if request.form.has_faults() {
        return refused(request);
    }
    let games = number.map_or(WhichGames::Matching(&filter), WhichGames::Numbered);
    let next = match number {
        Some(_) => request.address().at("/partida", &["numero", "girar"]),
        None => overview_address(request),
    };
    let (choice, prevails) = (engine_choice(request, nodes), request.is_on("sustituir"));
    match changes::analyse(&request.database, games, &choice, prevails) {
        Ok(answer) => Ok(Reply::Done(words::analysed(&request.take(answer)), next)),
        Err(error) => cut_short(request, error, next),
    }
}

pub fn find_exercises(request: &mut Request) -> Result<Reply> {
    let limit = request.number("limite", 1..=MOST_EXERCISES);
    let filter = filter::read(request, FilterScope::Players);
    let query = exercises_query(filter, 0, limit.unwrap_or(USUAL_EXERCISES));
    let nodes = request.read("nodos", read_nodes);
    request.form.address = pages::exercises_view(request.address());
    if request.form.has_faults() {
        return refused(request);
    }
    let next = pages::exercises_view(&overview_address(request));
    match changes::find_exercises(&request.database, &query, &engine_choice(request, nodes)) {
        Ok(answer) => {
            let message = match request.take(answer).found.len() {
                0 => "Estas partidas no dan ningún ejercicio de una sola respuesta".to_owned(),
                count => counted(count, "ejercicio preparado", "ejercicios preparados"),
            };
            Ok(Reply::Done(message, next))
        }
        Err(error) => cut_short(request, error, next),
    }
}

pub fn ask_to_forget(request: &mut Request) -> Result<Reply> {
    let filter = filter::read(request, FilterScope::Players);
    if request.form.has_faults() {
        return refused(request);
    }
    let unwanted = unwanted(request, &filter);
    Ok(pages::ask_to_forget(&request.form, unwanted).into())
}

pub fn forget(request: &mut Request) -> Result<Reply> {
    let filter = filter::read(request, FilterScope::Players);
    if request.form.has_faults() {
        return refused(request);
    }
    let unwanted = unwanted(request, &filter);
    let forgotten = request.take(changes::forget_evaluations(&request.database, unwanted)?);
    Ok(Reply::Done(
        words::forgotten(&forgotten),
        overview_address(request),
    ))
}

fn unwanted<'a>(request: &Request, filter: &'a GameFilter) -> Unwanted<'a> {
    match request.is_on("purgar") {
        true => Unwanted::Strays,
        false => Unwanted::Of(WhichGames::Matching(filter)),
    }
}

/// The server checks each move, so the page never holds the answer.
pub fn exercise(request: &mut Request) -> Result<Reply> {
    let place = request.number("ejercicio", 1..=usize::MAX).unwrap_or(1);
    let solved = request
        .number("paso", 0..=usize::from(u8::MAX))
        .unwrap_or(0);
    let Some(chance) = &wanted_exercise(request, place)? else {
        return Ok(pages::no_exercise(&request.form).into());
    };
    request.form.address = pages::pinned(request.address(), chance);
    let step = chance.step(solved)?;
    let tried = request.read("jugada", |text| {
        let legal = step.legal.iter().find(|legal| legal.is_written(text));
        legal.ok_or_else(|| {
            let text = quoted(text);
            format!("{text} no es una jugada legal aquí; use R, D, T, A y C")
        })
    });
    if tried.is_some_and(|tried| Some(&tried.san) == step.answer.as_ref()) {
        return Ok(Reply::Redirect(pages::at_step(
            request.address(),
            solved + 1,
        )));
    }
    let attempt = Attempt {
        chance,
        place,
        step: &step,
        wrong: tried,
    };
    Ok(pages::exercise(&request.form, &attempt).into())
}

/// Finding one by its place goes through the games, so the page's own links name its game and its ply.
fn wanted_exercise(request: &mut Request, place: usize) -> Result<Option<MissedChance>> {
    let number = request.number("numero", 1..=u64::MAX);
    if let Some((number, ply)) = number.zip(request.number("indice", 1..=usize::MAX)) {
        let found = request.ask("numero", |database| {
            answers::exercise_at(database, number, ply)
        })?;
        return Ok(found.flatten());
    }
    let query = exercises_query(filter::read(request, FilterScope::Players), place - 1, 1);
    let found = request.ask("jugador", |database| answers::exercises(database, &query))?;
    Ok(found.and_then(|mut found| found.found.pop()))
}

fn exercises_query(filter: GameFilter, offset: usize, limit: usize) -> ExercisesQuery {
    ExercisesQuery {
        filter,
        offset,
        limit,
        letters: None,
    }
}

/// The engine is that of whoever started the site. A request never has a say in what is run.
fn engine_choice(request: &Request, nodes: Option<u64>) -> EngineChoice {
    EngineChoice {
        path: find_engine(request.site.engine.clone()),
        nodes,
        cores: None,
    }
}

fn overview_address(request: &Request) -> Address {
    request.address().at("/analisis", &CONDITIONS)
}

/// Unlike other changes, an analysis that is cancelled or fails has stored its work so far.
fn cut_short(request: &mut Request, error: Error, next: Address) -> Result<Reply> {
    if matches!(error, Error::Analysis(_)) && error.is_interruption() {
        return Ok(Reply::Done(request.explain(&error), next));
    }
    request.blame("motor", error)?;
    refused(request)
}

/// The page that the form was on, with its faults.
fn refused(request: &mut Request) -> Result<Reply> {
    let kept = [&CONDITIONS[..], &["vista", "nodos", "limite", "sustituir"]].concat();
    request.form.address = request.address().at("/analisis", &kept);
    overview(request)
}
