//! The options that say what a chart or a book leaves out.

use crate::answers::family::Withheld;
use crate::cli::usage::WrongUsage;

#[derive(clap::Args)]
pub struct PrivacyArgs {
    #[arg(
        long = "sin-vivos",
        help = "Deja sin nombre ni datos a quienes pueden estar vivos"
    )]
    without_living: bool,
    #[arg(
        long = "con-reservado",
        conflicts_with = "without_living",
        help = "Muestra también lo que el GEDCOM marca como reservado"
    )]
    with_restricted: bool,
}

impl PrivacyArgs {
    pub fn withheld(&self) -> Withheld {
        Withheld::unless(self.without_living, self.with_restricted)
    }

    /// For a command whose text shows everything, and whose drawing alone is to be shared.
    pub fn of_drawing(&self, is_drawn: bool) -> Result<Withheld, WrongUsage> {
        if self.without_living && !is_drawn {
            let message = "error: --sin-vivos solo vale para el dibujo; añada --salida FICHERO.svg";
            return Err(WrongUsage(message.into()));
        }
        Ok(self.withheld())
    }
}
