//! The subcommands of `tool familia`.

use std::path::PathBuf;

use clap::Subcommand;

use super::book::BookArgs;
use super::corrections::{AddArgs, CorrectArgs};
use super::export::ExportArgs;
use super::herd::{
    ContributionsArgs, InbreedingArgs, KinshipArgs, MatesArgs, PlanArgs, ReportArgs,
};
use super::merge::{JoinArgs, MergeArgs};
use super::privacy::PrivacyArgs;
use super::tree::TreeArgs;
use super::{PERSON, PageArgs};
use crate::cli::values::count;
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
            help = "Su certificado genealógico en un .pdf, o su familia cercana en un .svg o un .dot"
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
        name = "exportar",
        about = "Escribe en GEDCOM todo el árbol, o los antepasados o los descendientes de una persona",
        after_help = examples!(
            "familia exportar --salida todo.ged --todos",
            "familia exportar \"Felipe II\" --descendientes --conyuges --sin-vivos --salida rama.ged"
        )
    )]
    Export(ExportArgs),
    #[command(
        name = "ascendencia",
        about = "Cuenta los antepasados conocidos en cada generación, y lista aquellos cuyos padres faltan",
        after_help = examples!("familia ascendencia \"Carlos II\"")
    )]
    Completeness {
        #[arg(value_name = "PERSONA", allow_hyphen_values = true, help = PERSON)]
        person: String,
        #[command(flatten)]
        page: PageArgs,
    },
    #[command(
        name = "libro",
        about = "Escribe un libro con la historia de los antepasados o los descendientes de una persona",
        after_help = examples!(
            "familia libro \"Carlos II\" --salida libro.pdf",
            "familia libro \"Felipe II\" --descendientes --sin-vivos --salida libro.pdf"
        )
    )]
    Book(BookArgs),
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
    Inbreeding(InbreedingArgs),
    #[command(
        name = "resumen",
        about = "Informa de un rebaño: consanguinidad, ancestros, intervalos y tamaño efectivo",
        after_help = examples!(
            "familia resumen --vivos --salida informe.pdf",
            "familia resumen --nacidos 2020..2024 --donde \"Ganadería=La Vega\""
        )
    )]
    Report(ReportArgs),
    #[command(
        name = "coancestria",
        about = "Da la coancestría media de cada individuo con su grupo, de menor a mayor",
        after_help = examples!("familia coancestria --vivos --limite 10")
    )]
    Kinship(KinshipArgs),
    #[command(
        name = "parejas",
        about = "Ordena las parejas vivas por la consanguinidad que tendrían las crías",
        after_help = examples!("familia parejas Lucero --grupo vivos.txt --limite 5")
    )]
    Mates(MatesArgs),
    #[command(
        name = "contribuciones",
        about = "Dice cuánto usar cada macho: para la menor coancestría, o el mayor valor bajo un tope",
        after_help = examples!(
            "familia contribuciones",
            "familia contribuciones --valor Índice --max-coancestria 0.1 --salida cupos.csv"
        )
    )]
    Contributions(ContributionsArgs),
    #[command(
        name = "cruces",
        about = "Asigna un macho a cada hembra viva, con la menor consanguinidad media posible",
        after_help = examples!(
            "familia cruces --max-por-macho 20",
            "familia cruces --cupos cupos.csv --max-f 0.0625 --salida plan.xlsx"
        )
    )]
    Plan(PlanArgs),
}
