//! The family book's form, and its download.

use super::ask_about;
use crate::answers::Result;
use crate::answers::family::{self as answers, BookQuery};
use crate::family::Direction;
use crate::render::family::print_book;
use crate::render::site::family::{book_form, withheld};
use crate::web::reply::Reply;
use crate::web::request::Request;

pub fn book(request: &mut Request) -> Result<Reply> {
    let generations = request.number("generaciones", 0..=usize::MAX);
    let Some(person) = request.text("persona") else {
        if request.wants("pdf") {
            request
                .form
                .fail("persona", "escriba de quién será el libro");
        }
        return Ok(book_form(&request.form, None).into());
    };
    let query = BookQuery {
        person,
        direction: match request.is_on("descendientes") {
            true => Direction::Descendants,
            false => Direction::Ancestors,
        },
        generations,
        withheld: withheld(request.address()),
    };
    let fields = ["persona", "generaciones"];
    if request.wants("pdf")
        && let Some(book) = ask_about(request, &fields, |data| answers::book(data, &query))?
    {
        return Ok(Reply::Download("libro.pdf", print_book(&book).pdf));
    }
    let plan = ask_about(request, &fields, |data| answers::book_plan(data, &query))?;
    Ok(book_form(&request.form, plan.as_ref()).into())
}
