//! The options that pick games, which are the same on every command that has them.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use crate::answers::chess::{add_condition, check_conditions};
use crate::chess::GameFilter;
use crate::cli::usage::WrongUsage;

const HEADING: &str = "Filtro (deben cumplirse todas las condiciones)";
const MATE: &str = "mate";
/// Those that may be given more than once.
const REPEATABLE: [&str; 3] = ["jugador", "contra", "material"];

/// Each option's name, the name of its value, and its help.
const OPTIONS: [(&str, &str, &str); 17] = [
    (
        "jugador",
        "JUGADOR",
        "Solo sus partidas; repítala para cada grafía del nombre",
    ),
    ("color", "COLOR", "El del jugador: blancas o negras"),
    ("contra", "JUGADOR", "Solo contra este rival"),
    (
        "resultado",
        "RESULTADO",
        "1-0, 0-1, tablas o, para el jugador, gana o pierde",
    ),
    (
        "desde",
        "FECHA",
        "Como 2015, 2015-06, 2015.06.30 o 30/06/2015",
    ),
    ("hasta", "FECHA", "Incluida"),
    ("elo-min", "N", "De los dos jugadores"),
    ("elo-max", "N", "De los dos jugadores"),
    ("eco", "CÓDIGO", "Como B90, B9 o B90-B99"),
    ("apertura", "TEXTO", "Parte de su nombre"),
    ("evento", "TEXTO", "Parte de su nombre"),
    (
        "ritmo",
        "RITMO",
        "bala, blitz, rapida, clasica o correspondencia",
    ),
    ("min-movimientos", "N", "Como se numeran en la planilla"),
    ("max-movimientos", "N", "Como se numeran en la planilla"),
    (
        "jugadas",
        "JUGADAS",
        "Pasan por la posición a la que llevan, como \"e4 c5\"",
    ),
    (
        "material",
        "PIEZAS",
        "Algún tablero tiene justo estas, como \"RTP*-RTP*\"; repítala para dar alternativas",
    ),
    (
        "peones",
        "TABLERO",
        "Algún tablero tiene justo los peones de este",
    ),
];

pub struct Filter(GameFilter);

impl Filter {
    /// For a question about games.
    pub fn of_games(self) -> Result<GameFilter, WrongUsage> {
        self.checked(false)
    }

    /// For a question about one player, or about each in turn.
    pub fn of_players(self) -> Result<GameFilter, WrongUsage> {
        self.checked(true)
    }

    fn checked(self, is_about_players: bool) -> Result<GameFilter, WrongUsage> {
        match check_conditions(&self.0, is_about_players) {
            Ok(()) => Ok(self.0),
            Err(clash) => Err(WrongUsage(format!("error: {}.", clash.reason))),
        }
    }
}

impl Args for Filter {
    fn augment_args(command: Command) -> Command {
        let options = OPTIONS.map(|(name, value, help)| {
            let check = move |text: &str| {
                add_condition(&mut GameFilter::default(), name, text).map(|()| text.to_owned())
            };
            let action = if REPEATABLE.contains(&name) {
                ArgAction::Append
            } else {
                ArgAction::Set
            };
            let option = Arg::new(name)
                .value_name(value)
                .help(help)
                .value_parser(check);
            option
                .action(action)
                .allow_hyphen_values(value == "JUGADOR")
        });
        let mate = Arg::new(MATE)
            .action(ArgAction::SetTrue)
            .help("Terminan en jaque mate");
        let names = OPTIONS.map(|(name, ..)| name).into_iter().chain([MATE]);
        let all = options.into_iter().chain([mate]).zip(names);
        command.args(all.map(|(option, name)| option.long(name).help_heading(HEADING)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Filter::augment_args(command)
    }
}

impl FromArgMatches for Filter {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Filter, clap::Error> {
        let mut filter = Filter(GameFilter::default());
        filter.update_from_arg_matches(matches)?;
        Ok(filter)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.only_mates |= matches.get_flag(MATE);
        for (name, ..) in OPTIONS {
            for text in matches.get_many::<String>(name).into_iter().flatten() {
                add_condition(&mut self.0, name, text).map_err(|fault| {
                    clap::Error::raw(clap::error::ErrorKind::ValueValidation, fault)
                })?;
            }
        }
        Ok(())
    }
}
