//! Questions about games, boards and players.

mod aliases;
mod boards;
mod conditions;
mod duplicates;
mod explorer;
mod game;
mod games;
mod groups;
mod lookup;
mod messages;
mod mistakes;
mod players;
mod profile;
mod results;
mod selection;
mod totals;
mod upkeep;
mod visits;
mod worksheet;

pub use aliases::*;
pub use boards::*;
pub use conditions::*;
pub use duplicates::*;
pub use explorer::*;
pub use game::*;
pub use games::*;
pub use groups::*;
pub use messages::*;
pub use mistakes::*;
pub use players::*;
pub use profile::*;
pub use results::*;
pub use totals::*;
pub use upkeep::*;
pub use worksheet::*;
