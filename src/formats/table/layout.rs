//! How a table is to be read: its separator, where its records start, and what each column holds.

use std::collections::BTreeMap;
use std::fmt;

use super::codes::is_number;
use super::role::Role;
use super::rows::Row;
use super::sample::Sample;
use super::shape::Shape;
use crate::family::DistinctHeaders;
use crate::formats::notes::Caveat;
use crate::source::ColumnUse;
use crate::text::clean;

/// A genotype file has thousands, which no report should list.
const MOST_COLUMNS_REPORTED: usize = 50;
/// Nor should each animal carry them all.
pub const MOST_COLUMNS_KEPT: usize = 1000;

/// Some roles, each in its column, from 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Roles(Vec<(Role, usize)>);

impl<const N: usize> From<[(Role, usize); N]> for Roles {
    fn from(roles: [(Role, usize); N]) -> Roles {
        Roles(roles.to_vec())
    }
}

impl Roles {
    pub fn iter(&self) -> impl Iterator<Item = (Role, usize)> {
        self.0.iter().copied()
    }

    pub fn column(&self, wanted: Role) -> Option<usize> {
        self.iter()
            .find(|&(role, _)| role == wanted)
            .map(|(_, column)| column)
    }

    pub fn has(&self, role: Role) -> bool {
        self.column(role).is_some()
    }

    pub fn at(&self, wanted: usize) -> Option<Role> {
        self.iter()
            .find(|&(_, column)| column == wanted)
            .map(|(role, _)| role)
    }

    /// Does nothing if the role or the column is taken.
    pub fn offer(&mut self, role: Role, column: usize) {
        if !self.has(role) && self.at(column).is_none() {
            self.0.push((role, column));
        }
    }

    /// Whatever had the role or the column loses it.
    pub fn set(&mut self, role: Role, column: usize) {
        self.0.retain(|&(other, at)| other != role && at != column);
        self.0.push((role, column));
    }

    pub fn remove(&mut self, unwanted: Role) {
        self.0.retain(|&(role, _)| role != unwanted);
    }

    pub fn shape(&self) -> Option<Shape> {
        Shape::of(&self.iter().map(|(role, _)| role).collect::<Vec<_>>())
    }

    pub fn parent_columns(&self) -> Vec<usize> {
        Role::PARENTS
            .into_iter()
            .filter_map(|role| self.column(role))
            .collect()
    }

    /// The column that says whom a row of a family table is about.
    pub fn person_column(&self) -> Option<usize> {
        [Role::Id, Role::Child, Role::Name]
            .into_iter()
            .find_map(|role| self.column(role))
    }

    /// As a user would give them. Naming the columns by a row's cells says that the row is their header.
    pub fn by_header(&self, header: &Row) -> String {
        let pair = |(role, column): (Role, usize)| match header.cell(column) {
            name if name.is_empty() || name.contains(',') || is_number(name) => {
                format!("{}={}", role.name(), column + 1)
            }
            name => format!("{}={name}", role.name()),
        };
        Vec::from_iter(self.iter().map(pair)).join(",")
    }

    /// How many columns it takes to hold them all.
    pub fn width(&self) -> usize {
        self.iter().map(|(_, column)| column + 1).max().unwrap_or(0)
    }
}

/// As [`super::GivenColumns`] parses them.
impl fmt::Display for Roles {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let in_order = (0..self.width()).filter_map(|column| Some((self.at(column)?, column + 1)));
        let pairs = in_order.map(|(role, number)| format!("{}={number}", role.name()));
        f.write_str(&pairs.collect::<Vec<_>>().join(","))
    }
}

#[derive(Clone)]
pub struct Layout {
    pub shape: Shape,
    pub separator: char,
    pub roles: Roles,
    /// A row with more cells has stray separators.
    pub width: usize,
    pub header: Option<Row>,
    /// The rows before it are titles, or else are rejected.
    pub first_line: u64,
    /// The cells hold HTML.
    pub has_markup: bool,
    /// What was assumed, for the user to check.
    pub assumptions: Vec<Caveat>,
}

impl Layout {
    /// `body` has rows of data alone. `None` if the roles are not enough for any table.
    pub fn new(mut roles: Roles, header: Option<&Row>, body: Sample) -> Option<Layout> {
        let shape = roles.shape()?;
        roles.0.retain(|&(role, _)| shape.uses(role));
        let mut width = roles.width();
        let first_line = match header {
            Some(header) => {
                width = width.max(header.cells.len());
                header.line + 1
            }
            None => {
                // Past the last role of a pedigree there may be many columns, all with gaps.
                // So may one beside the authors, which is no part of their names.
                let is_neighbour = |column| shape == Shape::Phrases && body.is_often_filled(column);
                while width < body.width()
                    && (shape == Shape::Pedigree || body.is_real(width) || is_neighbour(width))
                {
                    width += 1;
                }
                body.rows.first().map_or(1, |first| first.line)
            }
        };
        Some(Layout {
            shape,
            separator: body.separator,
            roles,
            width,
            header: header.cloned(),
            first_line,
            has_markup: false,
            assumptions: Vec::new(),
        })
    }

    /// A pedigree's columns that give no part of it, each with the name that it is kept under.
    pub fn other_columns(&self) -> Vec<(usize, String)> {
        if self.shape != Shape::Pedigree {
            return Vec::new();
        }
        let is_other = |&column: &usize| {
            let role = self.roles.at(column);
            matches!(role, None | Some(Role::Family | Role::Child))
                && self.roles.person_column() != Some(column)
        };
        let mut headers = DistinctHeaders::default();
        let named = |column| {
            let header = self.header.as_ref().map(|row| clean(row.cell(column)));
            let header = match header.filter(|header| !header.is_empty()) {
                Some(header) => header.into_owned(),
                // So many columns with no header are genotypes.
                None if self.width > MOST_COLUMNS_REPORTED => return None,
                None => format!("columna {}", column + 1),
            };
            Some((column, headers.add(&header)))
        };
        (0..self.width).filter(is_other).filter_map(named).collect()
    }

    /// Each column with its role, or none if it is only kept or is left out.
    pub fn column_uses(&self) -> Vec<ColumnUse> {
        let kept: BTreeMap<_, _> = self
            .other_columns()
            .into_iter()
            .take(MOST_COLUMNS_KEPT)
            .collect();
        let reported = |&column: &usize| {
            column < MOST_COLUMNS_REPORTED
                || self.roles.at(column).is_some()
                || kept.contains_key(&column)
        };
        let column_use = |column| {
            let header = self
                .header
                .as_ref()
                .map(|header| clean(header.cell(column)).into_owned());
            ColumnUse {
                number: column + 1,
                header: header.filter(|header| !header.is_empty()),
                role: self.roles.at(column).map(|role| role.name().to_owned()),
                kept_as: kept.get(&column).cloned(),
            }
        };
        (0..self.width).filter(reported).map(column_use).collect()
    }
}
