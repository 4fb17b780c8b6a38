//! The report's figures, each with its name and its definition.

use crate::answers::family::{Criteria, HerdReport, book_name};
use crate::family::{Coefficient, Intervals, Years};
use crate::render::family::text::{UNKNOWN, percentage};
use crate::text::{listed, quoted};

pub struct HerdFigure {
    pub name: &'static str,
    /// NaN if it is unknown.
    pub number: f64,
    pub shown: String,
    pub definition: &'static str,
}

fn count(name: &'static str, count: usize, definition: &'static str) -> HerdFigure {
    HerdFigure {
        shown: count.to_string(),
        ..measure(name, Some(count as f64), definition)
    }
}

fn measure(name: &'static str, number: Option<f64>, definition: &'static str) -> HerdFigure {
    HerdFigure {
        name,
        number: number.unwrap_or(f64::NAN),
        shown: number.map_or(UNKNOWN.to_owned(), |it| format!("{it:.2}")),
        definition,
    }
}

fn coefficient(name: &'static str, value: Coefficient, definition: &'static str) -> HerdFigure {
    HerdFigure {
        shown: percentage(value),
        ..measure(name, Some(value.approximate()), definition)
    }
}

pub fn herd_figures(herd: &HerdReport) -> [HerdFigure; 9] {
    let mut effective_size = measure(
        "Tamaño efectivo",
        herd.effective_size,
        "Los reproductores de una población ideal en la que la consanguinidad creciera igual de \
         deprisa. Es 1 / (2 × la media de ΔF), con ΔF = 1 − (1 − F)^(1/(t − 1)) y t las \
         generaciones equivalentes de cada animal.",
    );
    if herd.effective_size.is_none() && herd.mean_inbreeding.known().is_some() {
        effective_size.shown = "sin medir, a falta de consanguinidad".to_owned();
    }
    [
        count(
            "Individuos",
            herd.members,
            "Los animales de los que trata el informe. Sus antepasados cuentan para los \
             coeficientes, aunque no estén entre ellos.",
        ),
        count(
            "Fundadores",
            herd.founders,
            "Los que no tienen padre ni madre conocidos, entre los animales y sus antepasados. \
             Se supone que no son parientes entre sí.",
        ),
        measure(
            "Fundadores efectivos",
            herd.effective_founders,
            "Cuántos fundadores darían la misma diversidad si todos aportaran lo mismo. Es 1 / Σ \
             aporte², y un progenitor desconocido cuenta como un fundador más.",
        ),
        measure(
            "Ancestros efectivos",
            herd.effective_ancestors,
            "Lo mismo, con los aportes marginales de Boichard de todos los ancestros, sean o no \
             fundadores. Queda por debajo de los fundadores efectivos si ha habido cuellos de botella.",
        ),
        measure(
            "Genomas fundadores",
            herd.founder_genomes,
            "Cuántos fundadores darían la misma diversidad si, además, no se hubiera perdido \
             ningún gen por azar. Es 1 / (2 × la coancestría media).",
        ),
        measure(
            "Generaciones equivalentes",
            herd.equivalent_generations,
            "La profundidad media del pedigrí. Cada antepasado conocido suma ½ⁿ, donde n son las \
             generaciones que lo separan del animal.",
        ),
        coefficient(
            "Consanguinidad media",
            herd.mean_inbreeding,
            "La media de F, que es la probabilidad de que las dos copias de un gen de un animal \
             desciendan de una misma copia de un antepasado.",
        ),
        coefficient(
            "Coancestría media",
            herd.mean_kinship,
            "La misma probabilidad para dos copias tomadas al azar entre todos los animales. \
             Incluye la de cada uno consigo mismo.",
        ),
        effective_size,
    ]
}

pub const INTERVAL: &str = "La edad media del progenitor, en años, al nacer los hijos que a su vez \
                            han tenido descendencia. Si de una fecha solo se sabe el año, se restan los años.";
pub const CONTRIBUTION: &str = "El aporte marginal de un ancestro es la parte de los genes del \
                                conjunto que viene de él, y que no explican los que lo preceden en la lista.";

/// None if no path has a parent and a child with dates.
pub fn interval_figures(intervals: &Intervals) -> Vec<HerdFigure> {
    let paths = [
        ("De padre a hijo", intervals.father_son),
        ("De padre a hija", intervals.father_daughter),
        ("De madre a hijo", intervals.mother_son),
        ("De madre a hija", intervals.mother_daughter),
    ];
    if paths.iter().all(|(_, years)| years.is_none()) {
        return Vec::new();
    }
    let figure = |(name, years): (_, Option<f64>)| HerdFigure {
        shown: years.map_or("sin datos".to_owned(), |it| format!("{it:.2} años")),
        ..measure(name, years, INTERVAL)
    };
    paths.map(figure).into()
}

pub fn half_the_genes(herd: &HerdReport) -> Option<String> {
    Some(match herd.ancestors_for_half()? {
        1 => "1 ancestro explica la mitad de los genes".to_owned(),
        count => format!("{count} ancestros explican la mitad de los genes"),
    })
}

pub fn per_cent(share: f64) -> String {
    format!("{:.2} %", 100.0 * share)
}

/// Which animals a report is about.
pub fn chosen_by(criteria: &Criteria) -> String {
    let mut parts = Vec::new();
    if let Some(group) = &criteria.group {
        let name = book_name(group);
        parts.push(format!("figuran en {}", quoted(&name)));
    }
    if criteria.only_living {
        parts.push("siguen vivos en el rebaño".to_owned());
    }
    parts.extend(
        criteria
            .born
            .map(|Years { first, last }| match (first, last) {
                (Some(first), Some(last)) if first == last => format!("nacieron en {first}"),
                (Some(first), Some(last)) => format!("nacieron de {first} a {last}"),
                (Some(first), None) => format!("nacieron en {first} o después"),
                (None, last) => format!("nacieron en {} o antes", last.unwrap_or_default()),
            }),
    );
    parts.extend(
        criteria
            .conditions
            .iter()
            .map(|it| format!("cumplen «{it}»")),
    );
    if parts.is_empty() {
        return "todos los del libro".to_owned();
    }
    format!("los que {}", listed(&parts, "y"))
}
