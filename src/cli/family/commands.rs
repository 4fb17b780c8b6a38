//! The subcommands of `tool familia`.

use std::path::PathBuf;

use clap::Subcommand;

use super::corrections::{AddArgs, CorrectArgs};
use super::merge::{JoinArgs, MergeArgs};
use super::privacy::PrivacyArgs;
use super::tree::TreeArgs;
use super::{GroupArgs, KnownArgs, PERSON, PageArgs};
use crate::answers::family::{LARGEST_MATRIX, LARGEST_PLAN};
use crate::cli::values::{count, positive};
use crate::family::WantedRelation;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    #[command(
        name = "buscar",
        about = "Busca personas por su nombre, sin que importen las tildes ni el orden",
        after_help = examples!("familia buscar austria maria", "familia buscar felipe 1605")
    )]
    Search {
        #[arg(
            value_name = "TEXTO",
            help = "Palabras del nombre, con un año si se quiere, o un identificador; si falta, todas"
        )]
        words: Vec<String>,
        #[command(flatten)]
        page: PageArgs,
    },
    #[command(
        name = "ficha",
        about = "Muestra a una persona, con su familia, sus sucesos, sus notas y sus fuentes",
        after_help = examples!("familia ficha \"Felipe II\"")
    )]
    Card {
        #[arg(value_name = "PERSONA", allow_hyphen_values = true, help = PERSON)]
        person: String,
        #[arg(
            long = "salida",
            value_name = "FICHERO",
            help = "Dibuja a su familia cercana en un .svg o un .dot"
        )]
        output: Option<PathBuf>,
        #[command(flatten)]
        privacy: PrivacyArgs,
    },
    #[command(
        name = "parientes",
        about = "Lista los parientes de sangre de una persona, del más cercano al más lejano",
        after_help = examples!("familia parientes Uma", "familia parientes \"Carlos II\" --relacion bisabuelas")
    )]
    Relatives {
        #[arg(value_name = "PERSONA", allow_hyphen_values = true, help = PERSON)]
        person: String,
        #[arg(
            long = "hasta-grado",
            value_name = "K",
            value_parser = count,
            help = "Hasta este grado civil; si no se indica, 4, o el de --relacion"
        )]
        degree: Option<usize>,
        #[arg(
            long = "relacion",
            value_name = "R",
            help = "Solo los de este parentesco, como «primos segundos»"
        )]
        relation: Option<WantedRelation>,
        #[command(flatten)]
        page: PageArgs,
    },
    #[command(
        name = "arbol",
        about = "Dibuja los antepasados o los descendientes de una persona",
        after_help = examples!(
            "familia arbol \"Carlos II\" --abanico --salida abanico.pdf",
            "familia arbol Helena --descendientes --conyuges"
        )
    )]
    Tree(TreeArgs),
    #[command(
        name = "comprobar",
        about = "Señala las fechas y los vínculos que no pueden ser ciertos",
        after_help = examples!("familia comprobar")
    )]
    Check {
        #[command(flatten)]
        page: PageArgs,
    },
    #[command(
        name = "corregir",
        about = "Corrige los datos o la familia de una persona, sin tocar su fichero",
        after_help = examples!(
            "familia corregir Uma --nacimiento 05/06/1931 --lugar-nacimiento Soria",
            "familia corregir Uma --padre Kevin",
            "familia corregir Uma --borrar padre"
        )
    )]
    Correct(CorrectArgs),
    #[command(
        name = "anadir",
        alias = "añadir",
        about = "Añade una persona que no está en ningún fichero",
        after_help = examples!("familia anadir \"Noa Ruiz\" --sexo F --nacimiento 1960 --madre Uma")
    )]
    Add(AddArgs),
    #[command(
        name = "duplicados",
        about = "Busca registros que parecen ser de la misma persona",
        after_help = examples!("familia duplicados --limite 20")
    )]
    Duplicates {
        #[command(flatten)]
        page: PageArgs,
    },
    #[command(
        name = "fusionar",
        about = "Busca a las personas que comparten dos árboles enteros, sin cambiar nada",
        after_help = examples!("familia fusionar mio.ged primo.ged --salida pares.csv")
    )]
    Merge(MergeArgs),
    #[command(
        name = "unir",
        about = "Hace de dos registros una sola persona, sin tocar sus ficheros",
        after_help = examples!("familia unir mio.ged:I1 primo.ged:I7", "familia unir --pares pares.csv")
    )]
    Join(JoinArgs),
    #[command(
        name = "separar",
        about = "Deshace la unión de un registro con otros",
        after_help = examples!("familia separar primo.ged:I7")
    )]
    Separate {
        #[arg(value_name = "PERSONA", allow_hyphen_values = true, help = PERSON)]
        person: String,
    },
    #[command(
        name = "uniones",
        about = "Lista las uniones hechas, y dice si alguna está en suspenso",
        after_help = examples!("familia uniones")
    )]
    Joins,
    #[command(
        name = "consanguinidad",
        about = "Da el coeficiente de consanguinidad de una persona, o el de todas de mayor a menor",
        after_help = examples!(
            "familia consanguinidad \"Carlos II\"",
            "familia consanguinidad --limite 10"
        )
    )]
    Inbreeding {
        #[arg(value_name = "PERSONA", allow_hyphen_values = true, conflicts_with = "group", help = PERSON)]
        person: Option<String>,
        #[command(flatten)]
        group: GroupArgs,
        #[command(flatten)]
        page: PageArgs,
    },
    #[command(
        name = "resumen",
        about = "Informa de un rebaño: consanguinidad, fundadores y tamaño efectivo",
        after_help = examples!("familia resumen --grupo vivos.txt --salida consanguinidad.svg")
    )]
    Report {
        #[command(flatten)]
        group: GroupArgs,
        #[arg(
            long = "salida",
            value_name = "FICHERO",
            help = "Dibuja la consanguinidad por generación en un .svg o un .pdf"
        )]
        output: Option<PathBuf>,
    },
    #[command(
        name = "coancestria",
        about = "Da la coancestría media de cada individuo con su grupo, de menor a mayor",
        after_help = examples!("familia coancestria --grupo vivos.txt --limite 10")
    )]
    Kinship {
        #[command(flatten)]
        group: GroupArgs,
        #[arg(
            long = "matriz",
            conflicts_with_all = ["limit", "offset"],
            help = format!("La de cada par, en grupos de hasta {LARGEST_MATRIX} individuos")
        )]
        is_matrix: bool,
        #[command(flatten)]
        page: PageArgs,
    },
    #[command(
        name = "parejas",
        about = "Ordena las parejas vivas por la consanguinidad que tendrían las crías",
        after_help = examples!("familia parejas Lucero --grupo vivos.txt --limite 5")
    )]
    Mates {
        #[arg(value_name = "PERSONA", allow_hyphen_values = true, help = PERSON)]
        person: String,
        #[command(flatten)]
        group: GroupArgs,
        #[command(flatten)]
        known: KnownArgs,
        #[command(flatten)]
        page: PageArgs,
    },
    #[command(
        name = "cruces",
        about = "Asigna un macho a cada hembra viva, con la menor consanguinidad media posible",
        after_help = examples!("familia cruces --grupo vivos.txt --max-por-macho 20")
    )]
    Plan {
        #[command(flatten)]
        group: GroupArgs,
        #[command(flatten)]
        known: KnownArgs,
        #[arg(
            long = "max-por-macho",
            value_name = "K",
            value_parser = positive,
            help = format!("Como mucho K hembras por macho. Machos por hembras no puede pasar de {LARGEST_PLAN}")
        )]
        most_each: Option<u64>,
    },
}
