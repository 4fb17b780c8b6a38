//! A herd's report, as a breed society would hand it in.

use super::figures::{
    CONTRIBUTION, HerdFigure, INTERVAL, chosen_by, half_the_genes, herd_figures, interval_figures,
    per_cent,
};
use super::flow::{BODY, Flow, MARGIN, NOTE, WIDTH};
use super::plot::{LINE, Plot, Width, plots};
use crate::answers::family::HerdReport;
use crate::family::Coefficient;
use crate::render::Align::{Left, Right};
use crate::render::family::text::{UNKNOWN, first_few};
use crate::render::pdf::{self, Type};

const TITLE: &str = "Informe genealógico de la población";
/// It lists at least these, and goes on to half the genes, up to the most.
const FEWEST_ANCESTORS: usize = 10;
const MOST_ANCESTORS: usize = 100;
const METHOD: &str = "Los coeficientes son exactos, por todas las líneas conocidas y a cualquier \
    profundidad, y solo siguen los vínculos biológicos. Lo que el libro no registra no cuenta, de \
    modo que un pedigrí incompleto da una consanguinidad menor que la real.";

pub fn herd_pdf(herd: &HerdReport) -> Vec<u8> {
    let files = first_few(&herd.files);
    let mut flow = Flow::new();
    flow.paragraph(Type::bold(19.0).colored(LINE), TITLE);
    flow.top += 6.0;
    if !files.is_empty() {
        flow.paragraph(BODY, &format!("Libro: {files}"));
    }
    flow.paragraph(BODY, &format!("Animales: {}", chosen_by(&herd.criteria)));

    flow.heading("Cifras principales");
    for figure in herd_figures(herd) {
        defined(&mut flow, &figure);
    }
    intervals(&mut flow, herd);
    ancestors(&mut flow, herd);
    for plot in plots(herd).iter().filter(|plot| !plot.cohorts.is_empty()) {
        cohorts(&mut flow, plot);
    }

    flow.heading("Método");
    flow.paragraph(BODY, METHOD);
    flow.top += 24.0;
    flow.paragraph(BODY, "Entidad, fecha y firma:");
    let footer = if files.is_empty() {
        TITLE.to_owned()
    } else {
        format!("{TITLE} · {files}")
    };
    pdf::document(TITLE, &flow.into_pages(&footer))
}

fn defined(flow: &mut Flow, figure: &HerdFigure) {
    let style = Type::bold(BODY.size);
    flow.make_room(5.0 * style.size);
    flow.rule();
    flow.top += 4.0;
    flow.page
        .right_aligned(MARGIN + WIDTH, flow.top + style.size, style, &figure.shown);
    flow.paragraph(style, figure.name);
    flow.paragraph(NOTE, figure.definition);
    flow.top += 5.0;
}

fn intervals(flow: &mut Flow, herd: &HerdReport) {
    flow.heading("Intervalos entre generaciones");
    flow.paragraph(NOTE, INTERVAL);
    let figures = interval_figures(&herd.intervals);
    if figures.is_empty() {
        flow.paragraph(
            BODY,
            "No se pueden calcular: ningún animal con descendencia tiene fechas para ello.",
        );
        return;
    }
    let columns: Vec<_> = figures.iter().map(|it| (it.name, 0.25, Right)).collect();
    let row = figures.iter().map(|it| it.shown.clone()).collect();
    flow.table(&columns, [row].into_iter());
}

fn ancestors(flow: &mut Flow, herd: &HerdReport) {
    let (Some(half), Some(sentence)) = (herd.ancestors_for_half(), half_the_genes(herd)) else {
        return;
    };
    let listed = half.clamp(FEWEST_ANCESTORS, MOST_ANCESTORS);
    // A short table is better whole on the next page.
    flow.make_room(16.0 * FEWEST_ANCESTORS as f32 + 90.0);
    flow.heading("Los ancestros que más aportan");
    flow.paragraph(
        BODY,
        &format!("{sentence}, y {} los explican todos.", herd.ancestors.len()),
    );
    flow.paragraph(NOTE, CONTRIBUTION);
    let columns = [
        ("N.º", 0.07, Right),
        ("Ancestro", 0.45, Left),
        ("Nacimiento", 0.18, Left),
        ("Aporte", 0.14, Right),
        ("Acumulado", 0.16, Right),
    ];
    let rows = herd
        .ancestors
        .iter()
        .take(listed)
        .zip(1..)
        .map(|(it, number)| {
            let person = &it.who.person;
            let [share, so_far] = [it.contribution, it.cumulative].map(per_cent);
            vec![
                number.to_string(),
                person.label(),
                person.born.to_string(),
                share,
                so_far,
            ]
        });
    flow.table(&columns, rows);
}

pub(super) fn in_per_cent(value: Coefficient) -> String {
    value
        .known()
        .map_or(UNKNOWN.to_owned(), |it| per_cent(it.approximate()))
}

fn cohorts(flow: &mut Flow, plot: &Plot) {
    flow.drawing(plot.drawing(Width::Wide));
    let columns = [
        (plot.key, 0.16, Left),
        ("Individuos", 0.18, Right),
        ("Consanguinidad media", 0.30, Right),
        ("Mínima", 0.18, Right),
        ("Máxima", 0.18, Right),
    ];
    let rows = plot.cohorts.iter().map(|(key, it)| {
        let [mean, lowest, highest] = [it.mean, it.lowest, it.highest].map(in_per_cent);
        vec![
            key.to_string(),
            it.members.to_string(),
            mean,
            lowest,
            highest,
        ]
    });
    flow.table(&columns, rows);
}
