//! What comes before the story: the cover, the contents with how to read the book, and the chart.

use super::flow::{ACCENT, BOTTOM, FAINT, Flow, INK, LEFT, Paragraph, RULE, WIDTH};
use super::narrator::{ASIDE, BODY};
use super::{TITLE, title_of_part};
use crate::answers::family::Book;
use crate::family::{Date, Direction};
use crate::render::family::{capitalized, fan};
use crate::render::pdf::{A4, Drawing, Paint, Type};
use crate::text::counted;

const MIDDLE: f32 = A4.width / 2.0;
/// In degrees. A nearly whole circle makes the most of an upright page.
const SPREAD: f32 = 300.0;
/// A small chart is not blown up further.
const MOST_ENLARGED: f32 = 1.7;

pub(super) fn cover(book: &Book) -> Drawing {
    let root = &book.cast[&book.root];
    let mut page = Drawing::new(A4);
    for (inset, weight) in [(42.0, 1.6), (48.0, 0.5)] {
        let (width, height) = (A4.width - 2.0 * inset, A4.height - 2.0 * inset);
        page.rectangle(inset, inset, width, height, Paint::stroke(ACCENT, weight));
    }
    let kind = super::kind(book.direction);
    page.centered(
        MIDDLE,
        270.0,
        Type::serif_italic(20.0).colored(FAINT),
        &format!("{kind} de"),
    );
    let name = root.mention();
    let size = if name.len() > 60 { 20.0 } else { 32.0 };
    let style = Type::serif_bold(size).colored(INK);
    let mut y = 280.0;
    for line in style.wrap(&name, WIDTH - 20.0) {
        y += 1.3 * size;
        page.centered(MIDDLE, y, style, &line);
    }
    page.centered(
        MIDDLE,
        y + 36.0,
        Type::serif(15.0).colored(FAINT),
        &root.person.years(),
    );
    page.line(
        (MIDDLE - 50.0, y + 66.0),
        (MIDDLE + 50.0, y + 66.0),
        Paint::stroke(ACCENT, 0.8),
    );
    page.centered(
        MIDDLE,
        BOTTOM - 60.0,
        Type::serif(13.0).colored(ACCENT),
        "Libro de la familia",
    );
    page.centered(MIDDLE, BOTTOM - 38.0, ASIDE, &capitalized(&extent(book)));
    page
}

/// `34 personas en 6 generaciones, desde 1640`.
fn extent(book: &Book) -> String {
    let people = counted(book.entries.len(), "persona", "personas");
    let deepest = book.entries.last().map_or(0, |entry| entry.generation);
    let generations = counted(deepest + 1, "generación", "generaciones");
    let births = book
        .entries
        .iter()
        .map(|it| &book.cast[&it.life.person].person.born);
    let dates = births.filter_map(|born| Date::parse(born).filter(|it| it.is_understood));
    let earliest = dates.filter_map(|it| it.earliest).map(|day| day.year).min();
    let since = earliest
        .filter(|&year| year > 0)
        .map(|year| format!(", desde {year}"));
    format!("{people} en {generations}{}", since.unwrap_or_default())
}

/// Each part has its title and its page.
pub(super) fn contents(book: &Book, title: &str, parts: &[(String, usize)]) -> Vec<Drawing> {
    let mut flow = Flow::starting_at(2, title);
    flow.turn_page();
    flow.add(&Paragraph::default().with(TITLE, "Cómo leer este libro"));
    for text in guide(book) {
        flow.add(&Paragraph::spaced(6.0).with(BODY, text));
    }
    flow.add(&Paragraph::spaced(30.0).with(TITLE, "Contenido"));
    flow.skip(6.0);
    for (part, page) in parts {
        flow.add(&Paragraph::spaced(2.0).with(BODY, part));
        let (baseline, number) = (flow.y() - 4.5, page.to_string());
        let dots = Paint {
            dash: Some(0.8),
            ..RULE
        };
        let ends = [
            LEFT + BODY.width(part) + 6.0,
            LEFT + WIDTH - BODY.width(&number) - 6.0,
        ];
        flow.page()
            .line((ends[0], baseline), (ends[1], baseline), dots);
        flow.page()
            .right_aligned(LEFT + WIDTH, baseline, BODY, &number);
    }
    flow.pages
}

fn guide(book: &Book) -> Vec<&'static str> {
    let numbers = match book.direction {
        Direction::Ancestors => {
            "El libro va hacia atrás, de generación en generación, y cada antepasado lleva su número de Sosa. \
             La persona de partida es el 1; el padre de cualquiera tiene el doble de su número, y la madre, \
             el doble más uno. Así, los padres del 3 son el 6 y el 7. Si falta un número, es que no se conoce \
             a esa persona, o que ya figura con otro."
        }
        Direction::Descendants => {
            "El libro avanza de generación en generación, y cada descendiente lleva su número de d’Aboville. \
             La persona de partida es el 1, y cada hijo añade al número de su padre o de su madre el lugar que \
             ocupa entre sus hermanos. Así, el 1.2.3 es el tercer hijo del segundo hijo."
        }
    };
    let mut guide = vec![
        numbers,
        "Los números entre corchetes remiten a las fuentes, y las notas van en cursiva. Los años que siguen a un \
         nombre son los de nacimiento (n.) y muerte (m.). Al final, el índice de nombres da las páginas que \
         hablan de cada persona, con la suya propia en negrita.",
    ];
    if book.cast.values().any(|character| character.is_hidden) {
        guide.push("Algunas personas figuran sin nombre ni datos, para respetar su intimidad.");
    }
    guide
}

/// A page of its own.
pub(super) fn add_chart(flow: &mut Flow, book: &Book) {
    title_of_part(flow, super::CHART, "");
    let chart = fan::chart(&book.chart, SPREAD);
    let room = (A4.width - LEFT, BOTTOM - flow.y());
    let scale = (room.0 / chart.size.width)
        .min(room.1 / chart.size.height)
        .min(MOST_ENLARGED);
    let left = (A4.width - scale * chart.size.width) / 2.0;
    let top = flow.y() + (room.1 - scale * chart.size.height) / 2.5;
    flow.page().place(chart, (left, top), scale);
    let page = flow.page_number();
    for wedge in book
        .chart
        .iter()
        .filter(|it| book.cast.contains_key(&it.who.id))
    {
        flow.mentions.entry(wedge.who.id).or_default().insert(page);
    }
}
