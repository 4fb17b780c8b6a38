//! The options of `tool familia corregir` and `tool familia anadir`.

use anyhow::Result;
use clap::builder::PossibleValuesParser;

use super::PERSON;
use crate::changes::{self, CorrectionQuery};
use crate::cli::app::App;
use crate::cli::usage::WrongUsage;
use crate::family::{CoupleStatus, Fact, Wedding};

const FACTS: &str = "Datos";
const FAMILY: &str = "Familia";
const CLEARING: &str = "Para borrar";

#[derive(clap::Args)]
pub struct CorrectArgs {
    #[arg(value_name = "PERSONA", allow_hyphen_values = true, help = PERSON)]
    person: String,
    #[arg(long = "nombre", value_name = "NOMBRE", help_heading = FACTS, help = "Su nombre completo")]
    name: Option<String>,
    #[command(flatten)]
    said: SaidArgs,
    #[arg(
        long = "borrar",
        value_name = "DATO",
        value_delimiter = ',',
        value_parser = PossibleValuesParser::new(clearable()),
        hide_possible_values = true,
        help_heading = CLEARING,
        help = "Borra un dato, por el nombre de su opción: nacimiento, padre, pareja… Un valor vacío hace lo mismo"
    )]
    cleared: Vec<String>,
    #[arg(long = "sin-progenitor", value_name = "PERSONA", help_heading = CLEARING, help = "No es su padre ni su madre")]
    not_parents: Vec<String>,
    #[arg(long = "sin-hijo", value_name = "PERSONA", help_heading = CLEARING, help = "No es su hijo ni su hija")]
    not_children: Vec<String>,
    #[arg(long = "sin-pareja", value_name = "PERSONA", help_heading = CLEARING, help = "Nunca fue su pareja")]
    not_partners: Vec<String>,
}

#[derive(clap::Args)]
pub struct AddArgs {
    #[arg(
        value_name = "NOMBRE",
        allow_hyphen_values = true,
        help = "Su nombre completo"
    )]
    name: String,
    #[command(flatten)]
    said: SaidArgs,
}

// Both commands have these. clap would show a doc comment as their help.
#[derive(clap::Args)]
struct SaidArgs {
    #[arg(long = "sexo", value_name = "SEXO", help_heading = FACTS, help = "M (masculino) o F (femenino)")]
    sex: Option<String>,
    #[arg(long = "nacimiento", value_name = "FECHA", allow_negative_numbers = true, help_heading = FACTS,
          help = "Cuándo nació: 05/06/1931, 1931, «hacia 1930»…")]
    born: Option<String>,
    #[arg(long = "lugar-nacimiento", value_name = "LUGAR", help_heading = FACTS, help = "Dónde nació")]
    birth_place: Option<String>,
    #[arg(long = "bautismo", value_name = "FECHA", help_heading = FACTS, help = "Cuándo se bautizó")]
    baptized: Option<String>,
    #[arg(long = "lugar-bautismo", value_name = "LUGAR", help_heading = FACTS, help = "Dónde se bautizó")]
    baptism_place: Option<String>,
    #[arg(long = "defuncion", value_name = "FECHA", allow_negative_numbers = true, help_heading = FACTS,
          help = "Cuándo murió")]
    died: Option<String>,
    #[arg(long = "lugar-defuncion", value_name = "LUGAR", help_heading = FACTS, help = "Dónde murió")]
    death_place: Option<String>,
    #[arg(long = "entierro", value_name = "FECHA", allow_negative_numbers = true, help_heading = FACTS,
          help = "Cuándo fue su entierro")]
    buried: Option<String>,
    #[arg(long = "lugar-entierro", value_name = "LUGAR", help_heading = FACTS, help = "Dónde fue su entierro")]
    burial_place: Option<String>,
    #[arg(long = "fallecido", help_heading = FACTS, help = "Ha muerto, aunque no se sepa cuándo")]
    is_dead: bool,
    #[arg(long = "padre", value_name = "PERSONA", help_heading = FAMILY, help = "Su padre, en lugar del que tuviera")]
    father: Option<String>,
    #[arg(long = "madre", value_name = "PERSONA", help_heading = FAMILY, help = "Su madre, en lugar de la que tuviera")]
    mother: Option<String>,
    #[arg(long = "progenitor", value_name = "PERSONA", help_heading = FAMILY,
          help = "Su padre o su madre, sin decir cuál de los dos")]
    parents: Vec<String>,
    #[arg(long = "hijo", value_name = "PERSONA", help_heading = FAMILY, help = "Un hijo o una hija; puede repetirse")]
    children: Vec<String>,
    #[arg(long = "pareja", value_name = "PERSONA", help_heading = FAMILY,
          help = "Un cónyuge o una pareja, además de los que tenga")]
    partner: Option<String>,
    #[arg(long = "boda", value_name = "FECHA", allow_negative_numbers = true, help_heading = FAMILY,
          help = "Cuándo se casó con esa pareja, o con la única que tiene")]
    wedding: Option<String>,
    #[arg(long = "lugar-boda", value_name = "LUGAR", help_heading = FAMILY, help = "Dónde se casaron")]
    wedding_place: Option<String>,
    #[arg(long = "estado", value_name = "ESTADO", help_heading = FAMILY, hide_possible_values = true,
          value_parser = PossibleValuesParser::new(CoupleStatus::ALL.map(CoupleStatus::word)),
          help = "El de esa pareja: casados (lo habitual), divorciados o sin-casar")]
    status: Option<String>,
}

fn clearable() -> Vec<&'static str> {
    let facts = Fact::TYPED.iter().filter(|it| it.0 != Fact::Name);
    let ties = ["padre", "madre", "pareja", "boda", "lugar-boda"];
    facts.map(|&(_, option, _)| option).chain(ties).collect()
}

impl SaidArgs {
    /// Each option that is `cleared` gets an empty value.
    fn query(self, name: Option<String>, cleared: &[String]) -> Result<CorrectionQuery> {
        let value = |option: &str, given: Option<String>| match given {
            _ if !cleared.iter().any(|it| it == option) => Ok(given),
            None => Ok(Some(String::new())),
            Some(_) => Err(WrongUsage(format!(
                "error: --{option} no puede usarse junto con --borrar {option}."
            ))),
        };
        let mut statuses = CoupleStatus::ALL.into_iter();
        let mut query = CorrectionQuery {
            father: value("padre", self.father)?,
            mother: value("madre", self.mother)?,
            parents: self.parents,
            children: self.children,
            partner: value("pareja", self.partner)?,
            wedding: Wedding {
                date: value("boda", self.wedding)?.map(Into::into),
                place: value("lugar-boda", self.wedding_place)?.map(Into::into),
                status: statuses.find(|it| self.status.as_deref() == Some(it.word())),
            },
            ..CorrectionQuery::default()
        };
        // These are in the order of `Fact::TYPED`.
        let given = [
            name,
            self.sex,
            self.born,
            self.birth_place,
            self.baptized,
            self.baptism_place,
            self.died,
            self.death_place,
            self.buried,
            self.burial_place,
            self.is_dead.then(|| Fact::YES.to_owned()),
        ];
        for ((fact, option, _), given) in Fact::TYPED.into_iter().zip(given) {
            let typed = value(option, given)?;
            query.facts.extend(typed.map(|it| (fact, it.into())));
        }
        Ok(query)
    }
}

pub fn correct(app: &mut App, args: CorrectArgs) -> Result<()> {
    let query = CorrectionQuery {
        not_parents: args.not_parents,
        not_children: args.not_children,
        not_partners: args.not_partners,
        ..args.said.query(args.name, &args.cleared)?
    };
    if query == CorrectionQuery::default() {
        let message = "error: falta lo que hay que corregir, como --nacimiento 1931 o --borrar padre.\n\n\
                       Añada --help para ver la ayuda.";
        return Err(WrongUsage(message.to_owned()).into());
    }
    app.show(changes::correct(&app.database, &args.person, &query)?)
}

pub fn add(app: &mut App, args: AddArgs) -> Result<()> {
    let query = args.said.query(None, &[])?;
    app.show(changes::add_person(&app.database, &args.name, &query)?)
}
