//! The errors and notices of families, in Spanish.

use super::export::{export_error, export_notice};
use super::herd;
use super::text::{described, first_few};
use crate::answers::family::{
    FamilyError, FamilyNotice, LeftOut, Namesakes, Referred, StoredPerson,
};
use crate::render::Front;
use crate::text::{counted, quoted, shell_word};

fn see_checks(front: Front) -> &'static str {
    front.pick(
        "véase «tool familia comprobar»",
        "véase «Comprobaciones», en Población",
    )
}

pub fn error(error: &FamilyError, front: Front) -> String {
    let with_group = front.pick("con --grupo", "en «Grupo»");
    match error {
        FamilyError::Correction(error) => super::corrections::error(error, front),
        FamilyError::Herd(error) => herd::messages::error(error, front),
        FamilyError::JoinMakesCycle { descent } => format!(
            "no se unen, porque nadie puede ser su propio antepasado: {}; \
             si son la misma persona, corrija uno de esos vínculos",
            line_of_descent(descent)
        ),
        FamilyError::NotJoined { who } => format!(
            "{} no tiene ninguna unión que deshacer{}",
            who.person.label(),
            front.pick("; «tool familia uniones» las lista", "")
        ),
        FamilyError::JoinedByHerd { who, file } => format!(
            "{} es un solo animal porque sus tablas son del mismo rebaño; \
             si no lo son, importe de nuevo {file} {}",
            who.person.label(),
            front.pick("con --rebano otro", "y diga que es otro rebaño")
        ),
        FamilyError::Export(error) => export_error(error, front),
        FamilyError::EmptyGroup { file } => {
            format!("{file}: no nombra a nadie; escriba un nombre o un identificador en cada línea")
        }
        FamilyError::MatrixTooLarge { members, most } => format!(
            "la matriz admite hasta {most} individuos, y son {members}; \
             elija menos {with_group}{}",
            front.pick(", o quite --matriz para ver la media de cada uno", "")
        ),
        FamilyError::PlanTooLarge {
            males,
            females,
            most,
        } => format!(
            "{males} machos por {females} hembras pasan del límite de {most} parejas posibles; \
             elija los reproductores {with_group}, o con los filtros"
        ),
        FamilyError::TooFewMales {
            males: 0, females, ..
        } => format!(
            "no hay ningún macho para {}; añada alguno al grupo, o indique su sexo en el pedigrí",
            counted(*females, "hembra", "hembras")
        ),
        FamilyError::TooFewMales {
            males,
            females,
            most_each,
        } => format!(
            "faltan machos: {} con {} {most_each} no {} para {females} hembras; \
             {} {}, o al menos {} machos",
            counted(*males, "macho", "machos"),
            front.pick("--max-por-macho", "un máximo de"),
            if *males == 1 { "basta" } else { "bastan" },
            front.pick("use --max-por-macho", "ponga en «Hembras por macho»"),
            females.div_ceil(*males),
            females.div_ceil((*most_each).max(1))
        ),
        FamilyError::NoMaleLeft(left_out) => no_male_left(left_out, front),
        FamilyError::ThirdParent { who } => format!(
            "{} tiene más de dos padres biológicos, y no se pueden comparar los cruces; {}",
            who.person.label(),
            see_checks(front)
        ),
        FamilyError::BookTooLarge { people, fitting } => format!(
            "el libro admite hasta {} personas, y son {people}; empiece por otra persona, o {} {fitting}",
            crate::answers::family::MOST_IN_BOOK,
            front.pick("use --generaciones", "escriba en «Generaciones»")
        ),
        FamilyError::ChartTooLarge { people, most } => format!(
            "el gráfico admite hasta {most} personas, y son {people}; pida menos {}",
            front.pick("con --generaciones", "generaciones")
        ),
    }
}

fn no_male_left(left_out: &LeftOut, front: Front) -> String {
    let LeftOut {
        least_known,
        best_known,
        ..
    } = left_out;
    if left_out.little_known == 0 && left_out.gone > 0 {
        let remedy = herd::messages::with_gone(front);
        return format!("no queda ningún macho vivo y de alta; {remedy}");
    }
    if left_out.little_known == 0 {
        return format!(
            "no queda ningún macho vivo{}; para contar con los muertos, nómbrelos {}",
            front.pick(", sea cual sea --min-conocido", ""),
            front.pick("con --grupo", "en «Grupo»")
        );
    }
    format!(
        "no queda ningún macho: ninguno tiene conocida una parte de su ascendencia que llegue a \
         {least_known}; complete sus padres en el pedigrí, o admita al que más tiene con \
         {} {best_known}",
        front.pick("--min-conocido", "una «Ascendencia conocida» de")
    )
}

/// A long one keeps only its ends.
pub(super) fn line_of_descent(descent: &[StoredPerson]) -> String {
    const AT_EACH_END: usize = 4;
    let mut names: Vec<String> = descent.iter().map(|who| who.person.label()).collect();
    if let omitted @ 1.. = names.len().saturating_sub(2 * AT_EACH_END) {
        names.splice(
            AT_EACH_END..AT_EACH_END + omitted,
            [format!("({omitted} más)")],
        );
    }
    names.join(" → ")
}

pub fn notice(notice: &FamilyNotice, front: Front) -> String {
    match notice {
        FamilyNotice::Correction(notice) => super::corrections::notice(notice),
        FamilyNotice::Herd(notice) => herd::messages::notice(notice, front),
        FamilyNotice::TakenAs { typed, who } => {
            format!("{} se toma por {}", quoted(typed), described(&who.person))
        }
        FamilyNotice::OthersBear { typed, others } => format!(
            "se toma a quien se llama solo {}; hay {} con ese nombre{}",
            quoted(typed),
            counted(*others, "persona más", "personas más"),
            front.pick(
                format!(": véase «tool familia buscar {}»", shell_word(typed)).as_str(),
                ""
            )
        ),
        FamilyNotice::LinesCut { most } => format!("no se listan más de {most} lazos"),
        FamilyNotice::BookCut { most } => format!("el libro llega hasta {most} generaciones"),
        FamilyNotice::FanCut { most } => {
            let remedy = front.pick("quite --abanico", "elija «Árbol» en «Forma»");
            format!("el abanico llega hasta {most} generaciones; para ver más, {remedy}")
        }
        FamilyNotice::PartnersCut { most } => format!(
            "el abanico nombra hasta {most} parejas de cada persona; para verlas todas, {}",
            front.pick("quite --abanico", "elija la forma «Árbol»")
        ),
        FamilyNotice::GenerationsCut { most } => {
            format!("la ascendencia sigue, pero no se cuentan más de {most} generaciones")
        }
        FamilyNotice::ThirdParentLeftOut { who } => format!(
            "{} tiene más de dos padres biológicos, y solo se cuentan los dos primeros; {}",
            who.person.label(),
            see_checks(front)
        ),
        FamilyNotice::RelativesLeftOut { count } => {
            format!(
                "el dibujo deja fuera a {}",
                counted(*count, "pariente", "parientes")
            )
        }
        FamilyNotice::Export(notice) => export_notice(notice, front),
        FamilyNotice::RestrictedHidden => format!(
            "se oculta lo que el GEDCOM marca como reservado; para verlo, {}",
            front.pick("añada --con-reservado", "elija «Todo» en «Privacidad»")
        ),
        FamilyNotice::FactsConflict { first, count } => {
            super::merge::conflicts_notice(first, *count, front)
        }
        FamilyNotice::SexesDiffer => {
            "los dos registros tienen distinto sexo, y vale el del primero que se importó".into()
        }
        FamilyNotice::GroupOfTables { file, count } => {
            format!("{file}: el grupo reúne los nombres de {count} hojas o ficheros")
        }
        FamilyNotice::GroupColumn { file, number } => format!(
            "{file}: el grupo se toma de la columna {number}; si es otra, póngale la cabecera «id»"
        ),
        FamilyNotice::GroupTitle { file, line, text } => format!(
            "{file}: línea {line}: {} no es nadie, y se toma por un título",
            quoted(text)
        ),
        FamilyNotice::DeadLeftOut { count } => format!(
            "se deja fuera a {}; solo cuentan si los nombra {}",
            counted(*count, "individuo muerto", "individuos muertos"),
            front.pick("--grupo", "el grupo")
        ),
        FamilyNotice::LittleKnown { names, least } => format!(
            "se deja fuera a {} con menos de {least} de ascendencia conocida: {}; \
             {} cambia ese límite",
            counted(names.len(), "macho", "machos"),
            first_few(names),
            front.pick("--min-conocido", "«Ascendencia conocida»")
        ),
        FamilyNotice::UnknownSex { count } => format!(
            "se deja fuera a {} de sexo desconocido",
            counted(*count, "individuo", "individuos")
        ),
        FamilyNotice::ThirdParent { who } => format!(
            "{} tiene más de dos padres biológicos, y lo que depende de ellos queda sin calcular; {}",
            who.person.label(),
            see_checks(front)
        ),
    }
}

/// Says that a name fits several people, and how to choose one.
pub fn namesakes(typed: &str, Namesakes { count, listed }: &Namesakes) -> String {
    let example = listed.first().map(|first| shell_word(&first.reference));
    let mut message = format!(
        "{} puede ser {count} personas; indique una por su identificador, como «{}»:",
        quoted(typed),
        example.unwrap_or_default()
    );
    for Referred { who, reference } in listed {
        message += &format!(
            "\n  {}  {}  {}  {}",
            shell_word(reference),
            who.person.name,
            who.person.years(),
            who.file
        );
    }
    if *count > listed.len() {
        message += "\n  … «tool familia buscar» las lista todas";
    }
    message
}
