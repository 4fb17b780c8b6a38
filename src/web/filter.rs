//! The filter of games, from the fields that are named as its options.

use super::request::Request;
use crate::answers::chess::{add_condition, check_conditions};
use crate::chess::GameFilter;
use crate::render::site::chess::CONDITIONS;

/// The same in every page, so that a link from one to another means the same games.
pub fn of_games(request: &mut Request) -> GameFilter {
    read(request, false)
}

pub fn of_players(request: &mut Request) -> GameFilter {
    read(request, true)
}

fn read(request: &mut Request, is_about_players: bool) -> GameFilter {
    let mut filter = GameFilter::default();
    for (name, value) in request.address().at("", &CONDITIONS).parameters() {
        if let Err(fault) = add_condition(&mut filter, name, value) {
            request.form.fail(name, fault);
        }
    }
    if let Err(clash) = check_conditions(&filter, is_about_players) {
        request.form.fail(clash.condition, clash.reason);
    }
    filter
}
