//! Importing what a browser sends, and asking about whatever can't be read without a guess.

use std::sync::Arc;

use axum::extract::State;
use axum::response::Response;

use super::destination::Namesakes;
use super::reading;
use super::receiving::Received;
use super::upload::Upload;
use crate::answers::sources::stored_files;
use crate::answers::{Answer, Error, Notice, Result};
use crate::changes::{self, ImportQuery, ImportReport, Inputs, Instructions, Options};
use crate::import::{Refused, Target, Warning};
use crate::render::site::Section;
use crate::render::site::data::{self as pages, Clash, Question};
use crate::web::limits::Refusal;
use crate::web::reply::Reply;
use crate::web::request::Request;
use crate::web::{Site, jobs, locked};

pub const TITLE: &str = "Importando";

pub fn form(request: &mut Request) -> Result<Reply> {
    Ok(pages::upload_page(&request.form).into())
}

pub fn examples(request: &mut Request) -> Result<Reply> {
    let is_asking = |section: &Section| request.address().get("seccion") == Some(section.name());
    let section = Section::ALL
        .into_iter()
        .find(is_asking)
        .unwrap_or(Section::Home);
    let examples = Inputs::examples_of(section.kinds());
    request.take(changes::import(
        &request.database,
        examples,
        &ImportQuery::default(),
    )?);
    let message = "los ejemplos están importados";
    Ok(Reply::Done(message.to_owned(), section.address()))
}

pub async fn receive(
    State(site): State<Arc<Site>>,
    received: Received,
) -> Result<Response, Refusal> {
    let Received {
        upload,
        address,
        sender,
    } = received;
    let work = move |request: &mut Request| import(request, &upload);
    let job = jobs::start(&site, Section::Home, TITLE, address, work)?;
    Ok(jobs::follow(&job, sender).await)
}

/// Tries an upload again, with the user's answer to a question.
pub fn resume(request: &mut Request) -> Result<Reply> {
    match request
        .text("subida")
        .and_then(|it| request.site.uploads.numbered(&it))
    {
        Some(upload) => import(request, &upload),
        None => Ok(pages::upload_forgotten(&request.form).into()),
    }
}

fn import(request: &mut Request, upload: &Arc<Upload>) -> Result<Reply> {
    let clashes = settle_destinations(request, upload)?;
    if !clashes.is_empty() {
        return Ok(pages::replace_or_add(&request.form, &clashes).into());
    }
    let number = request.number("pregunta", 0..=usize::MAX);
    let answered = number.and_then(|number| locked(&upload.questions).get(number).cloned());
    let mut instructions = Instructions::default();
    if let Some(question) = &answered {
        match reading::instructions(question, request.address()) {
            Ok(given) => instructions = given,
            Err(fault) => {
                return Ok(pages::refused(&request.form, &question.with_fault(fault), None).into());
            }
        }
    }

    let inputs = inputs(request, upload, answered.as_ref());
    match changes::import(&request.database, inputs, &query(request, instructions)) {
        Ok(imported) => Ok(report(request, upload, imported)),
        Err(Error::Refused(refused)) => {
            let question = ask_about(request, upload, &refused);
            let is_one_of_many = answered.is_none() && upload.files.len() > 1;
            let skippable = Some(question.file).filter(|_| is_one_of_many);
            Ok(pages::refused(&request.form, &question, skippable).into())
        }
        Err(error) => Err(error),
    }
}

/// Returns the names that are stored already, unless the user has said what to do with them.
fn settle_destinations(request: &Request, upload: &Upload) -> Result<Vec<Clash>> {
    let mut destinations = locked(&upload.destinations);
    if !destinations.is_empty() {
        return Ok(Vec::new());
    }
    let choice = request.address().get("repetidos");
    let stored = stored_files(&request.database)?;
    let namesakes = Namesakes::among(&stored);
    let names = || {
        upload
            .files
            .iter()
            .map(|file| (file.name.as_str(), namesakes.of(&file.name)))
    };
    if choice.is_none() && names().any(|(_, namesake)| namesake.is_some()) {
        let clashes =
            names().filter_map(|(name, namesake)| Some(Clash::new(name, namesake?, &stored)));
        return Ok(clashes.collect());
    }
    destinations.extend(names().map(|(name, namesake)| match namesake {
        Some(stored) if choice == Some("sustituir") => stored.to_owned(),
        _ => namesakes.free_path(name),
    }));
    Ok(Vec::new())
}

/// The file that a question was about, or else all those that the user has not left out.
fn inputs(request: &Request, upload: &Arc<Upload>, answered: Option<&Question>) -> Inputs {
    let skipped = request.address().all("sin");
    let destinations = locked(&upload.destinations);
    let mut inputs = Inputs::default();
    for (index, (file, destination)) in upload.files.iter().zip(&*destinations).enumerate() {
        let is_wanted = match answered {
            Some(question) => question.file == index,
            None => !skipped.contains(&index.to_string().as_str()),
        };
        let target = Target {
            shown: file.name.clone(),
            path: Some(destination.clone()),
            // As in a folder, a file that can't be read does not hold up the others.
            is_found: answered.is_none() && upload.files.len() > 1,
            part: answered.and_then(|question| question.part.clone()),
            replaces: true,
            ..Target::default()
        };
        if is_wanted {
            inputs.add_upload(target, file.bytes, upload.open(index));
        }
    }
    inputs
}

fn query(request: &Request, instructions: Instructions) -> ImportQuery {
    ImportQuery {
        is_dry_run: request.is_on("probar"),
        is_compact: request.is_on("compacto"),
        with_samples: true,
        options: Options {
            instructions,
            is_strict: request.is_on("estricto"),
            appends: false,
            is_one_herd: request.text("rebano").map(|word| word == "mismo"),
        },
    }
}

/// The page tells of each file in its own place, so only the other notices go at its top.
fn report(request: &mut Request, upload: &Upload, mut imported: Answer<ImportReport>) -> Reply {
    let mut others = Vec::new();
    for notice in imported.notices {
        match notice {
            Notice::Import(Warning::PassedOver { refused, .. }) => {
                drop(ask_about(request, upload, &refused))
            }
            Notice::Rejected { .. } => {}
            notice => others.push(notice),
        }
    }
    imported.notices = others;
    let report = request.take(imported);
    let questions = report
        .files
        .iter()
        .map(|file| remember(upload, Question::about_imported(file)));
    let mut rereadings: Vec<Question> = questions.collect();
    let open = Vec::from_iter(
        locked(&upload.questions)
            .iter()
            .filter(|it| it.reason.is_some())
            .cloned(),
    );
    if upload.is_large() && open.is_empty() && !report.is_dry_run {
        request.site.uploads.forget(upload);
        rereadings.clear();
    }
    pages::report(&request.form, &report, &rereadings, &open).into()
}

fn ask_about(request: &Request, upload: &Upload, refused: &Refused) -> Question {
    remember(
        upload,
        Question::about_refused(refused, request.database.path()),
    )
}

/// Ties a question to its file, in the place of any earlier one about it.
fn remember(upload: &Upload, mut question: Question) -> Question {
    for (index, file) in upload.files.iter().enumerate() {
        match question.shown.strip_prefix(&file.name) {
            Some("") => (question.file, question.part) = (index, None),
            Some(rest) if rest.starts_with('/') => {
                (question.file, question.part) = (index, Some(rest[1..].to_owned()))
            }
            _ => continue,
        }
        break;
    }
    let mut questions = locked(&upload.questions);
    match questions
        .iter()
        .position(|earlier| earlier.shown == question.shown)
    {
        Some(number) => {
            question.number = number;
            questions[number] = question.clone();
        }
        None => {
            question.number = questions.len();
            questions.push(question.clone());
        }
    }
    question
}
