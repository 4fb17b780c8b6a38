//! The errors and notices of a breeder's filters and limits, in Spanish.

use crate::answers::family::{HerdError, HerdNotice};
use crate::render::Front;
use crate::render::family::first_few;
use crate::text::{counted, listed, quoted};

fn all_quoted(texts: &[String]) -> Vec<String> {
    texts.iter().map(|text| quoted(text)).collect()
}

pub fn outdated(files: &[String]) -> String {
    let (imported, it) = match files.len() {
        1 => ("importó", "impórtelo"),
        _ => ("importaron", "impórtelos"),
    };
    format!(
        "{} se {imported} con una versión anterior, que no guardaba columnas como la ganadería o la \
         fecha de baja; {it} de nuevo para que cuenten",
        first_few(files)
    )
}

pub fn error(error: &HerdError, front: Front) -> String {
    match error {
        HerdError::UnknownColumn {
            typed,
            columns,
            outdated: files,
        } => {
            let mut message = format!(
                "no hay ninguna columna {}; las que hay son {}",
                quoted(typed),
                listed(&all_quoted(columns), "y")
            );
            if !files.is_empty() {
                message += &format!(". {}", outdated(files));
            }
            message
        }
        HerdError::NoValuedMale { column } => format!(
            "ningún macho tiene un número en {}; elija otra columna, o complete esa en el libro",
            quoted(column)
        ),
        HerdError::LacksSex { has_males } => format!(
            "hacen falta machos y hembras, y no queda {}; revise el grupo y los filtros, o indique \
             el sexo en el pedigrí",
            if *has_males {
                "ninguna hembra"
            } else {
                "ningún macho"
            }
        ),
        HerdError::TooManyMales { males, most } => format!(
            "se admiten hasta {most} machos, y son {males}; elija los candidatos {}",
            front.pick(
                "con --nacidos, --donde o --grupo",
                "con los filtros o el grupo"
            )
        ),
        HerdError::CeilingTooLow { ceiling, least } => format!(
            "ningún reparto deja la coancestría en {ceiling}: la menor posible es {least}; {} {least} o más",
            front.pick("use --max-coancestria", "ponga en «Coancestría»")
        ),
        HerdError::Unsolved => format!(
            "el cálculo no llega a una solución; pruebe con menos machos, o con otro valor de {}",
            front.pick("--max-coancestria", "«Coancestría»")
        ),
        HerdError::NoQuotas { file } => format!(
            "{file}: no trae ningún cupo; escriba en cada línea un macho y sus hembras, como «ES01,20»"
        ),
        HerdError::BadQuota { male, count } => format!(
            "el cupo de {male} debe ser un número entero de hembras, de 0 en adelante, y es {}",
            quoted(count)
        ),
        HerdError::RepeatedQuota { male, line } => {
            format!("{male} ya tiene un cupo en la línea {line}; deje solo uno")
        }
        HerdError::QuotaOfNoMale { name } => {
            format!("{name} no consta como macho; quite esa línea, o indique su sexo en el pedigrí")
        }
    }
}

pub fn notice(notice: &HerdNotice, front: Front) -> String {
    let animals = |count: &usize| counted(*count, "individuo", "individuos");
    match notice {
        HerdNotice::OutdatedBooks { files } => outdated(files),
        HerdNotice::NobodyFits => "ningún individuo cumple todos los filtros".into(),
        HerdNotice::NobodyGone => {
            "no consta de nadie que haya muerto o causado baja, y todos cuentan como vivos".into()
        }
        HerdNotice::Undated { count } => {
            format!("se deja fuera a {} sin año de nacimiento", animals(count))
        }
        HerdNotice::UnreadableBirths { count, example } => format!(
            "no se entiende la fecha de nacimiento de {}, como {}, y no cuenta para los años ni para \
             los intervalos; escríbala con el año entero, como 03/04/2010, e importe de nuevo el libro",
            animals(count),
            quoted(example)
        ),
        HerdNotice::NoSuchValue {
            column,
            value,
            values,
        } => format!(
            "nadie tiene {} en {}, donde hay {}",
            quoted(value),
            quoted(column),
            first_few(&all_quoted(values))
        ),
        HerdNotice::NotNumbers {
            column,
            count,
            example,
        } => format!(
            "en {} hay {}, como {}, y no se {} en cuenta",
            quoted(column),
            counted(
                *count,
                "celda que no es un número",
                "celdas que no son números"
            ),
            quoted(example),
            if *count == 1 { "tiene" } else { "tienen" }
        ),
        HerdNotice::AssumedDecimals { column, example } => format!(
            "en {}, {} se lee como un número con tres decimales; si son millares, quite el \
             separador en el libro",
            quoted(column),
            quoted(example)
        ),
        HerdNotice::GoneLeftOut { count, columns } => format!(
            "se deja fuera a {}, según {}; {}",
            counted(*count, "animal dado de baja", "animales dados de baja"),
            first_few(&all_quoted(columns)),
            with_gone(front)
        ),
        HerdNotice::CastratedLeftOut { count } => format!(
            "se deja fuera a {}",
            counted(*count, "animal castrado", "animales castrados")
        ),
        HerdNotice::UnvaluedMales { column, names } => format!(
            "se deja fuera a {} sin un número en {}: {}",
            counted(names.len(), "macho", "machos"),
            quoted(column),
            first_few(names)
        ),
        HerdNotice::UnvaluedFemales {
            column,
            are_all: true,
            ..
        } => format!(
            "ninguna hembra tiene un número en {}; el reparto es el mismo, pero la media de los dos \
             sexos queda sin calcular",
            quoted(column)
        ),
        HerdNotice::UnvaluedFemales { column, count, .. } => format!(
            "hay {} sin un número en {}; para el valor medio se toma el de las demás",
            counted(*count, "hembra", "hembras"),
            quoted(column)
        ),
        HerdNotice::ValueWithoutCeiling => format!(
            "este es el reparto de menor coancestría; para buscar el de mayor valor, {}",
            front.pick("añada --max-coancestria", "ponga un tope en «Coancestría»")
        ),
        HerdNotice::QuotasLeftOut { names } => format!(
            "no se usa el cupo de {}, por no estar entre los reproductores",
            first_few(names)
        ),
        HerdNotice::Unmated { count } => format!(
            "con estos límites {} sin cruce",
            counted(*count, "hembra queda", "hembras quedan")
        ),
        HerdNotice::BornBeforeParent { count } => format!(
            "los intervalos incluyen {} en que la cría nació antes que su progenitor; véase {}",
            counted(*count, "caso", "casos"),
            front.pick("«tool familia comprobar»", "«Comprobaciones»")
        ),
    }
}

pub fn with_gone(front: Front) -> &'static str {
    front.pick(
        "las bajas solo cuentan con --con-bajas",
        "las bajas solo cuentan si marca «También las bajas»",
    )
}
