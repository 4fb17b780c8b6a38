//! `tool ajedrez`.

mod analysis;
mod arguments;
mod coaching;
mod commands;
mod games;
mod players;
mod tournament;

use anyhow::Result;

use self::arguments::checked;
pub use self::commands::Command;
use super::app::App;
use super::values::or_all;
use crate::answers::chess::{self as answers, ExplorerQuery, FilterScope, IndexKind};
use crate::answers::steps::{self, SortQuery};
use crate::changes;
use crate::chess::GameFilter;

pub fn run(app: &mut App, command: Command) -> Result<()> {
    let database = &app.database.clone();
    match command {
        Command::Summary { player } => app.show(answers::summary(database, player.as_deref())?),
        Command::Explore {
            board,
            drawing,
            notation,
            filter,
        } => {
            let mut filter = checked(filter, FilterScope::Games)?;
            filter.board_query = board.or(filter.board_query);
            let answer = answers::explore(
                database,
                &ExplorerQuery {
                    filter,
                    letters: notation.letters,
                },
            )?;
            drawing.save(app, Some(answer.value.board_query))?;
            app.show(answer)
        }
        Command::Legal { board, notation } => {
            let filter = GameFilter {
                board_query: Some(board),
                ..GameFilter::default()
            };
            app.show(answers::legal_moves(&ExplorerQuery {
                filter,
                letters: notation.letters,
            })?)
        }
        Command::Games(args) => games::list(app, args),
        Command::Game(args) => games::show(app, &args),
        Command::Mistakes(args) => games::mistakes(app, args),
        Command::Analyse(args) => analysis::analyse(app, args),
        Command::Exercises(args) => analysis::exercises(app, args),
        Command::Profile(args) => players::profile(app, args),
        Command::Report(args) => coaching::report(app, args),
        Command::Repertoire(args) => coaching::repertoire(app, args),
        Command::Tournament(args) => tournament::run(app, args),
        Command::Alias(args) => players::alias(app, &args),
        Command::BestPlayer(filter) => app.show(answers::best_player(
            database,
            &checked(filter, FilterScope::Players)?,
        )?),
        Command::Wins { player, filter } => app.show(answers::wins(
            database,
            &player.name,
            &checked(filter, FilterScope::Players)?,
        )?),
        Command::WinRates { player, ranking } => app.show(answers::win_rates(
            database,
            player.as_deref(),
            &ranking.query()?,
        )?),
        Command::Undefeated(ranking) => app.show(answers::undefeated(database, &ranking.query()?)?),
        Command::HasPlayed {
            player,
            board,
            drawing,
        } => {
            let answer = answers::has_played(database, &player.name, board)?;
            drawing.save(app, Some(board))?;
            app.show(answer)
        }
        Command::Sort {
            from,
            limit,
            list,
            with_steps: false,
            ..
        } => app.show(answers::sorted_boards(
            &list.or(database),
            from,
            or_all(limit.most),
        )?),
        Command::Sort {
            from,
            limit,
            list,
            sample,
            ..
        } => {
            let query = SortQuery {
                sample,
                from,
                limit: limit.most,
            };
            app.show(steps::board_sort(&list.or(database), &query)?)
        }
        Command::Search {
            scored,
            with_steps: false,
        } => app.show(answers::search_score(
            &scored.list.or(database),
            scored.score,
        )?),
        Command::Search { scored, .. } => app.show(steps::score_search(
            &scored.list.or(database),
            scored.score,
        )?),
        Command::Count(scored) => app.show(answers::count_score(
            &scored.list.or(database),
            scored.score,
        )?),
        Command::First { scored, drawing } => {
            let answer = answers::first_board(&scored.list.or(database), scored.score)?;
            drawing.save(app, answer.value.board.map(Into::into))?;
            app.show(answer)
        }
        Command::Highest { list, drawing } => {
            let answer = answers::highest_board(&list.or(database))?;
            drawing.save(app, answer.value.board.map(Into::into))?;
            app.show(answer)
        }
        Command::Median(list) => app.show(answers::median(&list.or(database))?),
        Command::Repetitions {
            board: Some(board),
            list,
            drawing,
        } => {
            let answer = answers::repetitions(&list.or(database), board)?;
            drawing.save(app, Some(board))?;
            app.show(answer)
        }
        Command::Repetitions { list, drawing, .. } => {
            let answer = answers::all_repetitions(&list.or(database))?;
            drawing.save(app, None)?;
            app.show(answer)
        }
        Command::Frequent { count, list } => {
            app.show(answers::frequent_boards(&list.or(database), count)?)
        }
        Command::Reindex => app.show(changes::reindex(database)?),
        Command::Shortest => app.show(answers::shortest_game(database)?),
        Command::Plies => app.show(answers::total_plies(database)?),
        Command::EndingWith { piece } => app.show(answers::ending_with(database, piece)?),
        Command::Index { compact: true, .. } => {
            app.show(changes::switch_index(database, IndexKind::Compact)?)
        }
        Command::Index { full: true, .. } => {
            app.show(changes::switch_index(database, IndexKind::Full)?)
        }
        Command::Index { .. } => app.show(answers::index_state(database)?),
        Command::Duplicates {
            lists: true, page, ..
        } => app.show(answers::repeats(database, page.offset, page.limit())?),
        Command::Duplicates {
            exclude, include, ..
        } if exclude || include => app.show(changes::exclude_duplicates(database, exclude)?),
        Command::Duplicates { .. } => app.show(answers::duplicates(database)?),
    }
}
