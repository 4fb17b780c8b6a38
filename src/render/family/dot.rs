use super::{Picture, detail};
use crate::algo::merge_sort_by_key;
use crate::text::inert;

/// For Graphviz. Nodes are numbered, so names appear only in labels.
pub fn dot(picture: &Picture) -> String {
    // Labels take backslash escapes and HTML entities.
    let escape = |text: &str| {
        inert(text)
            .replace('\\', "\\\\")
            .replace('"', "\\\"")
            .replace('&', "&amp;")
    };
    let Picture {
        title,
        chart,
        people,
        highlighted,
    } = picture;
    let mut lines = vec![
        format!(
            "label=\"{}\"; labelloc=t; fontname=\"sans-serif\";",
            escape(title)
        ),
        "node [shape=box, style=\"rounded,filled\", fillcolor=white, fontname=\"sans-serif\"];"
            .to_owned(),
    ];
    for (index, person) in people.iter().enumerate() {
        let label = [escape(&person.name), escape(&detail(person))]
            .into_iter()
            .filter(|line| !line.is_empty());
        let fill = if index < *highlighted {
            ", fillcolor=\"#ffe9a8\""
        } else {
            ""
        };
        lines.push(format!(
            "p{index} [label=\"{}\"{fill}];",
            label.collect::<Vec<_>>().join("\\n")
        ));
    }
    let by_row = merge_sort_by_key((0..people.len()).collect(), |&index| chart.rows[index]);
    for row in by_row.chunk_by(|&a, &b| chart.rows[a] == chart.rows[b]) {
        lines.push(format!(
            "{{ rank=same; {}}}",
            row.iter()
                .map(|index| format!("p{index}; "))
                .collect::<String>()
        ));
    }
    for edge in &chart.edges {
        let style = if edge.adoptive {
            " [style=dashed, label=\"adopción\"]"
        } else {
            ""
        };
        lines.push(format!("p{} -> p{}{style};", edge.parent, edge.child));
    }
    for [a, b] in &chart.marriages {
        lines.push(format!(
            "p{a} -> p{b} [dir=none, style=dotted, constraint=false, label=\"matrimonio\"];"
        ));
    }
    format!("digraph familia {{\n  {}\n}}\n", lines.join("\n  "))
}
