use super::text::{detail, union_name};
use crate::algo::merge_sort_by_key;
use crate::answers::family::Figure;
use crate::family::{Chart, Person};
use crate::text::inert;

const FONT: &str = r#"fontname="sans-serif""#;
const BOX: &str = r#"shape=box, style="rounded,filled", fillcolor=white"#;
const HIGHLIGHT: &str = r##", fillcolor="#ffe9a8""##;
const ADOPTION: &str = r#" [style=dashed, label="adopción"]"#;
const COUPLE: &str = "dir=none, style=dotted, constraint=false";

/// For Graphviz. Nodes are numbered, so names appear only in labels.
pub fn dot(title: &str, figure: &Figure) -> String {
    let chart = &figure.chart;
    let title = escape(title);
    let mut lines = vec![
        format!(r#"label="{title}"; labelloc=t; {FONT};"#),
        format!("node [{BOX}, {FONT}];"),
    ];
    for (index, person) in figure.people.iter().map(|who| &who.person).enumerate() {
        let is_highlighted = index < figure.highlighted;
        let fill = if is_highlighted { HIGHLIGHT } else { "" };
        lines.push(format!(r#"p{index} [label="{}"{fill}];"#, label(person)));
    }
    lines.extend(ranks(chart));
    for edge in &chart.edges {
        let style = if edge.adoptive { ADOPTION } else { "" };
        lines.push(format!("p{} -> p{}{style};", edge.parent, edge.child));
    }
    for &couple in &chart.couples {
        let [a, b] = couple.partners;
        let label = union_name(couple);
        lines.push(format!(r#"p{a} -> p{b} [{COUPLE}, label="{label}"];"#));
    }
    format!("digraph familia {{\n  {}\n}}\n", lines.join("\n  "))
}

fn label(person: &Person) -> String {
    let mut lines = vec![escape(&person.name), escape(&detail(person))];
    lines.retain(|line| !line.is_empty());
    lines.join("\\n")
}

/// The statements that keep each generation on one row.
fn ranks(chart: &Chart) -> Vec<String> {
    let rows = &chart.rows;
    let by_row = merge_sort_by_key((0..rows.len()).collect(), |&index| rows[index]);
    let mut ranks = Vec::new();
    for row in by_row.chunk_by(|&a, &b| rows[a] == rows[b]) {
        let nodes: String = row.iter().map(|index| format!("p{index}; ")).collect();
        ranks.push(format!("{{ rank=same; {nodes}}}"));
    }
    ranks
}

/// Labels take backslash escapes and HTML entities.
fn escape(text: &str) -> String {
    inert(text)
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('&', "&amp;")
}
