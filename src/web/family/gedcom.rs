//! Downloading the trees as a GEDCOM.

use super::ask_about;
use crate::answers::Result;
use crate::answers::family::{self as answers, ExportQuery, Kindred};
use crate::family::Direction;
use crate::render::site::family as pages;
use crate::web::reply::Reply;
use crate::web::request::Request;

pub fn export(request: &mut Request) -> Result<Reply> {
    let generations = request.number("generaciones", 0..=usize::MAX);
    if !request.wants("ged") {
        return Ok(pages::export(&request.form).into());
    }
    let kindred = request.text("persona").map(|person| Kindred {
        person,
        direction: match request.is_on("descendientes") {
            true => Direction::Descendants,
            false => Direction::Ancestors,
        },
        generations,
        with_partners: request.is_on("conyuges"),
    });
    if kindred.is_none() && (request.is_on("descendientes") || generations.is_some()) {
        request.form.fail(
            "persona",
            "escriba de quién son los antepasados o los descendientes",
        );
    }
    let query = ExportQuery {
        kindred,
        consent: pages::consent(request.address()),
    };
    let fields = ["persona", "privacidad"];
    Ok(
        match ask_about(request, &fields, |data| answers::gedcom(data, &query))? {
            Some(gedcom) => Reply::Download("familia.ged", gedcom.text.into_bytes()),
            None => pages::export(&request.form).into(),
        },
    )
}
