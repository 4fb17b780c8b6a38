//! Questions about games, boards and players.

mod boards;
mod explorer;
mod games;
mod lookup;
mod messages;
mod players;
mod position;
mod profile;
mod results;
mod totals;
mod upkeep;

pub use boards::*;
pub use explorer::*;
pub use games::*;
pub use messages::*;
pub use players::*;
pub use position::*;
pub use profile::*;
pub use results::*;
pub use totals::*;
pub use upkeep::*;
