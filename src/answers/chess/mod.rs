//! Questions about games, boards and players.

mod aliases;
mod boards;
pub mod conditions;
mod duplicates;
mod explorer;
mod game;
mod games;
mod groups;
mod index;
mod lines;
pub mod lookup;
mod messages;
mod mistakes;
mod players;
mod profile;
mod results;
mod selection;
mod totals;
mod worksheet;

pub use aliases::*;
pub use boards::*;
pub use conditions::{FilterScope, notation};
pub use duplicates::*;
pub use explorer::*;
pub use game::*;
pub use games::*;
pub use groups::*;
pub use index::*;
pub use lines::*;
pub use messages::*;
pub use mistakes::*;
pub use players::*;
pub use profile::*;
pub use results::*;
pub use totals::*;
pub use worksheet::*;
