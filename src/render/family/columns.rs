//! A tree for paper: a generation to a column, and no box across the edge of a sheet.

use super::sheets::{INK, PAPERS, Poster, SMALLEST_TYPE, room};
use super::text::{chart_name, union_sign};
use crate::algo::merge_sort_by_key;
use crate::answers::family::{FamilyTree, TreeEntry};
use crate::family::{Direction, Person, Sex};
use crate::render::pdf::{Color, Drawing, Paint, Path, Size, Type};

const NAME: Type = Type::regular(7.5).colored(INK);
const YEARS: Type = Type::regular(SMALLEST_TYPE).colored(Color::gray(95));
const LEADING: f32 = 8.6;
const PADDING: f32 = 2.2;
const SIDE_PADDING: f32 = 4.0;
const ROW_GAP: f32 = 3.0;
const COLUMN_GAP: f32 = 14.0;
/// A column with its gap. Each is tried, and rounded so that a whole number fills a sheet.
const PITCHES: [f32; 5] = [170.0, 135.0, 110.0, 92.0, 78.0];
const LINE: Color = Color::gray(125);

/// One person's box.
struct Frame {
    lines: Vec<(Type, String)>,
    colors: (Color, Color),
    top: f32,
}

impl Frame {
    fn new(person: &Person, sign: &str, notes: &[&str], width: f32) -> Frame {
        let years = person.years();
        let mut details = vec![years.as_str()];
        details.extend(notes);
        details.retain(|detail| !detail.is_empty());
        let mut lines = Vec::new();
        for (style, text) in [
            (NAME, format!("{sign}{}", chart_name(person))),
            (YEARS, details.join(" · ")),
        ] {
            let wrapped = style.wrap(&text, width - 2.0 * SIDE_PADDING).into_iter();
            lines.extend(
                wrapped
                    .filter(|line| !line.is_empty())
                    .map(|line| (style, line)),
            );
        }
        let (fill, edge) = match person.sex {
            Some(Sex::Male) => (Color(0xe6, 0xee, 0xf8), Color(0x7f, 0x9c, 0xc0)),
            Some(Sex::Female) => (Color(0xfa, 0xeb, 0xe4), Color(0xcc, 0x98, 0x84)),
            None => (Color(0xf3, 0xf2, 0xee), Color(0xa5, 0xa2, 0x98)),
        };
        let fill = if sign.is_empty() { fill } else { Color::WHITE };
        Frame {
            lines,
            colors: (fill, edge),
            top: 0.0,
        }
    }

    fn height(&self) -> f32 {
        self.lines.len() as f32 * LEADING + 2.0 * PADDING
    }

    fn middle(&self) -> f32 {
        self.top + self.height() / 2.0
    }

    fn draw(&self, drawing: &mut Drawing, left: f32, width: f32) {
        let (fill, edge) = self.colors;
        let outline = Path::rounded_rectangle(left, self.top, width, self.height(), 3.0);
        drawing.path(outline, Paint::fill(fill).outlined(edge, 0.6));
        for (row, (style, line)) in self.lines.iter().enumerate() {
            let baseline = self.top + PADDING + (row as f32 + 0.8) * LEADING;
            drawing.text(left + SIDE_PADDING, baseline, *style, line);
        }
    }
}

/// The person's own box, and under it those of their partners.
fn frames(entry: &TreeEntry, width: f32) -> Vec<Frame> {
    let notes = [
        (entry.is_adoptive, "adopción"),
        (entry.is_repeat, "en otra rama"),
    ];
    let notes: Vec<&str> = notes.iter().filter(|it| it.0).map(|it| it.1).collect();
    let mut frames = vec![Frame::new(&entry.who.person, "", &notes, width)];
    for partner in &entry.partners {
        frames.push(Frame::new(
            &partner.who.person,
            union_sign(partner),
            &[],
            width,
        ));
    }
    frames
}

/// The places of the entries that hang from each: fathers first, or the children of each partner together.
fn branches(tree: &FamilyTree) -> Vec<Vec<usize>> {
    let entries = &tree.entries;
    let mut branches = vec![Vec::new(); entries.len()];
    let mut latest: Vec<usize> = Vec::new();
    for (place, entry) in entries.iter().enumerate() {
        latest.truncate(entry.depth);
        if let Some(&above) = latest.last() {
            branches[above].push(place);
        }
        latest.push(place);
    }
    let order = |&place: &usize| match tree.direction {
        Direction::Ancestors => usize::from(entries[place].who.person.sex == Some(Sex::Female)),
        Direction::Descendants => stem(tree, place),
    };
    let sorted = branches
        .into_iter()
        .map(|list| merge_sort_by_key(list, order));
    sorted.collect()
}

/// Which box of the entry before it an entry's line starts from.
fn stem(tree: &FamilyTree, place: usize) -> usize {
    match tree.direction {
        Direction::Ancestors => 0,
        Direction::Descendants => tree.entries[place].other_parent.map_or(0, |it| it + 1),
    }
}

pub(super) fn sheets(title: &str, tree: &FamilyTree) -> Vec<Drawing> {
    let branches = branches(tree);
    let narrowest = widest_word(tree) + 2.0 * SIDE_PADDING + COLUMN_GAP;
    let mut posters = Vec::new();
    for (wished, paper) in PITCHES
        .into_iter()
        .flat_map(|it| PAPERS.map(|paper| (it, paper)))
    {
        let room = room(paper);
        let pitch = room.width / (room.width / wished).round();
        // Only the widest columns may break a word.
        if pitch >= narrowest || wished == PITCHES[0] {
            let chart = chart(tree, &branches, pitch, room.height);
            posters.push(Poster { chart, paper });
        }
    }
    match Poster::best(posters.into_iter()) {
        Some(poster) if poster.is_one_sheet() => poster.centred().sheets(title),
        Some(poster) => poster.sheets(title),
        None => Vec::new(),
    }
}

fn widest_word(tree: &FamilyTree) -> f32 {
    let partners = tree
        .entries
        .iter()
        .flat_map(|it| &it.partners)
        .map(|it| &it.who);
    let people = tree.entries.iter().map(|it| &it.who).chain(partners);
    let words = people.flat_map(|who| who.person.name.split(' '));
    words.map(|word| NAME.width(word)).fold(0.0, f32::max)
}

fn chart(tree: &FamilyTree, branches: &[Vec<usize>], pitch: f32, sheet_height: f32) -> Drawing {
    let width = pitch - COLUMN_GAP;
    let mut nodes: Vec<Vec<Frame>> = tree.entries.iter().map(|it| frames(it, width)).collect();
    let height = stack(&mut nodes, tree, branches, sheet_height);
    let columns = tree
        .entries
        .iter()
        .map(|it| it.depth + 1)
        .max()
        .unwrap_or(1);
    let mut drawing = Drawing::new(Size {
        width: columns as f32 * pitch,
        height,
    });
    for (place, entry) in tree.entries.iter().enumerate() {
        let left = entry.depth as f32 * pitch + COLUMN_GAP / 2.0;
        let stems = nodes[place].len() as f32;
        for &branch in &branches[place] {
            let stem = stem(tree, branch);
            let (from, to) = (nodes[place][stem].middle(), nodes[branch][0].middle());
            // Each partner has a trunk of their own, and the outer ones turn first.
            let turn = if to < from {
                stem as f32 + 1.0
            } else {
                stems - stem as f32
            };
            let trunk = left + width + COLUMN_GAP * turn / (stems + 1.0);
            let corners = [(trunk, from), (trunk, to), (left + pitch, to)];
            let line = corners
                .into_iter()
                .fold(Path::start((left + width, from)), Path::line);
            let dash = tree.entries[branch].is_adoptive.then_some(2.0);
            drawing.path(
                line,
                Paint {
                    dash,
                    ..Paint::stroke(LINE, 0.6)
                },
            );
        }
        for frame in &nodes[place] {
            frame.draw(&mut drawing, left, width);
        }
    }
    drawing
}

/// Sets the top of every box, and returns the height of the whole. Each entry goes after its branches, level
/// with their middle.
fn stack(
    nodes: &mut [Vec<Frame>],
    tree: &FamilyTree,
    branches: &[Vec<usize>],
    sheet_height: f32,
) -> f32 {
    let mut cursor = ROW_GAP / 2.0;
    // Each entry on the way from the root, with where its part of the chart starts and its branches that are done.
    let mut open = vec![(0, cursor, 0)];
    while let Some((place, start, done)) = open.pop() {
        let own = &branches[place];
        if let Some(&branch) = own.get(done) {
            open.extend([(place, start, done + 1), (branch, cursor, 0)]);
            continue;
        }
        let mut top = start;
        if let (Some(&first), Some(&last)) = (own.first(), own.last()) {
            let middle = nodes[first][0].middle().midpoint(nodes[last][0].middle());
            let frames = &nodes[place];
            let to_middle_of = |stem: usize| {
                frames[..stem].iter().map(Frame::height).sum::<f32>() + frames[stem].height() / 2.0
            };
            let anchor = to_middle_of(stem(tree, first)).midpoint(to_middle_of(stem(tree, last)));
            top = top.max(middle - anchor);
        }
        for frame in &mut nodes[place] {
            let edge = ((top / sheet_height).floor() + 1.0) * sheet_height;
            if top + frame.height() + ROW_GAP / 2.0 > edge {
                top = edge + ROW_GAP / 2.0;
            }
            frame.top = top;
            top += frame.height();
        }
        cursor = cursor.max(top + ROW_GAP);
    }
    cursor - ROW_GAP / 2.0
}
