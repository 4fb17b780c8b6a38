//! The filter of games, from the fields that are named as its options.

use super::visit::Visit;
use crate::answers::chess::{add_condition, check_conditions};
use crate::chess::GameFilter;
use crate::render::site::chess::CONDITIONS;

/// The same in every page, so that a link from one to another means the same games.
pub fn of_games(visit: &mut Visit) -> GameFilter {
    read(visit, false)
}

pub fn of_players(visit: &mut Visit) -> GameFilter {
    read(visit, true)
}

fn read(visit: &mut Visit, is_about_players: bool) -> GameFilter {
    let mut filter = GameFilter::default();
    for (name, value) in visit.address().at("", &CONDITIONS).parameters() {
        if let Err(fault) = add_condition(&mut filter, name, value) {
            visit.form.fail(name, fault);
        }
    }
    if let Err(clash) = check_conditions(&filter, is_about_players) {
        visit.form.fail(clash.condition, clash.reason);
    }
    filter
}
