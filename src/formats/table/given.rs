//! The columns as a user gives them: `id=Ind,padre=2,madre=3`.

use std::fmt;
use std::str::FromStr;

use super::codes::is_number;
use super::first_row::FirstRow;
use super::header::{named_roles, under_header};
use super::layout::{Layout, Roles};
use super::role::Role;
use super::rows::Row;
use super::sample::{MOST_TITLES, Sample};
use super::shape::{NEEDED_ROLES, Shape};
use crate::formats::limits;
use crate::source::Kind;
use crate::text::{listed, name_key, quoted};

/// The roles that the user gives to a table's columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GivenColumns {
    shape: Shape,
    places: Vec<(Role, Place)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Place {
    /// From 0.
    Column(usize),
    Header(String),
}

impl Place {
    fn parse(text: &str) -> Result<Place, String> {
        if !is_number(text) {
            return Ok(Place::Header(text.to_owned()));
        }
        match text.parse() {
            Ok(number @ 1..=limits::FIELDS) => Ok(Place::Column(number - 1)),
            _ => Err(format!(
                "no hay una columna {text}: se cuentan de 1 a {}",
                limits::FIELDS
            )),
        }
    }

    fn column_in(&self, header: &Row) -> Option<usize> {
        match self {
            Place::Column(column) => Some(*column),
            Place::Header(name) => {
                let key = |text: &str| name_key(text.trim_start_matches('#'));
                let exact = header.cells.iter().position(|cell| cell.trim() == name);
                exact.or_else(|| header.cells.iter().position(|cell| key(cell) == key(name)))
            }
        }
    }
}

impl FromStr for GivenColumns {
    type Err = String;

    fn from_str(text: &str) -> Result<GivenColumns, String> {
        let mut places: Vec<(Role, Place)> = Vec::new();
        for pair in text.split(',') {
            let (role, place) = parse_pair(pair)?;
            if places
                .iter()
                .any(|known| known.0 == role || known.1 == place)
            {
                return Err(format!("{} repite un papel o una columna", quoted(pair)));
            }
            places.push((role, place));
        }
        let roles: Vec<Role> = places.iter().map(|&(role, _)| role).collect();
        let shape =
            Shape::of(&roles).ok_or_else(|| format!("faltan columnas: dé {NEEDED_ROLES}"))?;
        match roles.iter().find(|&&role| !shape.uses(role)) {
            Some(odd) => Err(format!("«{}» no va con las demás columnas", odd.name())),
            None => Ok(GivenColumns { shape, places }),
        }
    }
}

fn parse_pair(pair: &str) -> Result<(Role, Place), String> {
    let halves = pair
        .split_once('=')
        .filter(|(_, place)| !place.trim().is_empty());
    let Some((role, place)) = halves else {
        let example = "id=Ind,padre=2,madre=3";
        return Err(format!(
            "{} debe tener la forma papel=columna, como en {example}",
            quoted(pair)
        ));
    };
    let Some(role) = Role::of_header(role) else {
        return Err(format!(
            "{} no es un papel: use {}",
            quoted(role),
            listed(&Role::names(), "o")
        ));
    };
    Ok((role, Place::parse(place.trim())?))
}

/// As it is typed.
impl fmt::Display for GivenColumns {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let pair = |(role, place): &(Role, Place)| match place {
            Place::Column(column) => format!("{}={}", role.name(), column + 1),
            Place::Header(name) => format!("{}={name}", role.name()),
        };
        f.write_str(&self.places.iter().map(pair).collect::<Vec<_>>().join(","))
    }
}

impl GivenColumns {
    pub fn kind(&self) -> Kind {
        self.shape.kind()
    }

    /// `None` if the table, with the sample's separator, lacks some of the columns.
    pub(super) fn layout(&self, sample: Sample) -> Option<Layout> {
        let has_names = self
            .places
            .iter()
            .any(|(_, place)| matches!(place, Place::Header(_)));
        let top = || sample.rows.iter().take(MOST_TITLES).enumerate();
        if has_names {
            let (index, roles) =
                top().find_map(|(index, row)| Some((index, self.roles_in(row)?)))?;
            return under_header(roles, sample, index);
        }

        let roles = self.roles_in(sample.rows.first()?)?;
        if sample.width() < roles.width() {
            return None;
        }
        let is_known_header = |row: &Row| {
            named_roles(row)
                .shape()
                .is_some_and(|shape| shape.kind() == self.kind())
        };
        if let Some((index, _)) = top().find(|(_, row)| is_known_header(row)) {
            return under_header(roles, sample, index);
        }
        let table = if roles.width() > 1 {
            sample.without_titles()
        } else {
            sample
        };
        let first = table.rows.first()?;
        match FirstRow::of(first, &roles, table.after(1)) {
            FirstRow::Header => Layout::new(roles, Some(first), table.after(1)),
            FirstRow::Record | FirstRow::Doubtful => Layout::new(roles, None, table),
        }
    }

    fn roles_in(&self, header: &Row) -> Option<Roles> {
        let mut roles = Roles::default();
        for (role, place) in &self.places {
            roles.offer(*role, place.column_in(header)?);
        }
        // A name and a number may have meant the same column.
        (roles.iter().count() == self.places.len()).then_some(roles)
    }
}
