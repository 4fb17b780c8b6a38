//! Keeping up the indexes that a user makes in the `sqlite3` shell, which has functions that the library lacks.

use std::f64::consts::PI;

use rusqlite::Connection;
use rusqlite::functions::{Context, FunctionFlags};
use rusqlite::types::{Value, ValueRef};

use crate::store::{Error, Result, Store};

// Rust has formulas of its own for these, and an index needs the shell's results to the last bit.
unsafe extern "C" {
    safe fn acosh(x: f64) -> f64;
    safe fn asinh(x: f64) -> f64;
    safe fn atanh(x: f64) -> f64;
}

type Unary = fn(f64) -> f64;
type Binary = fn(f64, f64) -> f64;

/// These give an integer back as it is.
const ROUNDINGS: [(&str, Unary); 4] = [
    ("ceil", f64::ceil),
    ("ceiling", f64::ceil),
    ("floor", f64::floor),
    ("trunc", f64::trunc),
];

const UNARY: [(&str, Unary); 20] = [
    ("acos", f64::acos),
    ("acosh", |x| acosh(x)),
    ("asin", f64::asin),
    ("asinh", |x| asinh(x)),
    ("atan", f64::atan),
    ("atanh", |x| atanh(x)),
    ("cos", f64::cos),
    ("cosh", f64::cosh),
    ("degrees", |x| x * (180.0 / PI)),
    ("exp", f64::exp),
    ("ln", |x| positive(x).ln()),
    ("log", |x| positive(x).log10()),
    ("log10", |x| positive(x).log10()),
    ("log2", |x| positive(x).log2()),
    ("radians", |x| x * (PI / 180.0)),
    ("sin", f64::sin),
    ("sinh", f64::sinh),
    ("sqrt", f64::sqrt),
    ("tan", f64::tan),
    ("tanh", f64::tanh),
];

const BINARY: [(&str, Binary); 5] = [
    ("atan2", f64::atan2),
    ("log", |base, x| positive(x).ln() / positive(base.ln())),
    ("mod", |x, y| x % y),
    ("pow", f64::powf),
    ("power", f64::powf),
];

/// Defines SQLite's mathematical functions. It stores a result that is not a number as NULL.
pub(super) fn define_math(connection: &Connection) -> Result<()> {
    let flags = FunctionFlags::SQLITE_DETERMINISTIC | FunctionFlags::SQLITE_INNOCUOUS;
    for (name, round) in ROUNDINGS {
        connection.create_scalar_function(name, 1, flags, move |call| {
            Ok(match integer(call.get_raw(0)) {
                Some(whole) => Value::Integer(whole),
                None => real(call, 0).map(round).into(),
            })
        })?;
    }
    for (name, function) in UNARY {
        connection
            .create_scalar_function(name, 1, flags, move |call| Ok(real(call, 0).map(function)))?;
    }
    for (name, function) in BINARY {
        connection.create_scalar_function(name, 2, flags, move |call| {
            let arguments = real(call, 0).zip(real(call, 1));
            Ok(arguments.map(|(x, y)| function(x, y)))
        })?;
    }
    Ok(connection.create_scalar_function("pi", 0, flags, |_| Ok(PI))?)
}

fn positive(x: f64) -> f64 {
    if x > 0.0 { x } else { f64::NAN }
}

fn integer(value: ValueRef) -> Option<i64> {
    let parsed = || value.as_str().ok()?.trim_ascii().parse().ok();
    value.as_i64().ok().or_else(parsed)
}

/// Text counts only if all of it is a number.
fn real(call: &Context, argument: usize) -> Option<f64> {
    match call.get_raw(argument) {
        ValueRef::Integer(whole) => Some(whole as f64),
        ValueRef::Real(real) => Some(real),
        ValueRef::Text(text) if text.iter().any(u8::is_ascii_digit) => {
            str::from_utf8(text.trim_ascii()).ok()?.parse().ok()
        }
        _ => None,
    }
}

impl Store {
    /// Drops the indexes that need one of the shell's extensions, such as `sha3` or `regexp`, and that
    /// would block every change to their tables. Returns the statements that made them.
    pub fn drop_unusable_indexes(&self) -> Result<Vec<String>> {
        let sql = "SELECT format('\"%w\"', name), sql FROM sqlite_schema
                   WHERE type = 'index' AND sql IS NOT NULL";
        let indexes: Vec<(String, String)> = self.all(sql, [], |row| row.try_into())?;
        let mut dropped = Vec::new();
        for (name, statement) in indexes {
            // The statement is only compiled.
            let compiled = self.connection.prepare(&format!("REINDEX main.{name}"));
            if let Err(Error::Unexpected(_)) = compiled.map_err(Error::from) {
                self.run(&format!("DROP INDEX {name}"), [])?;
                dropped.push(statement);
            }
        }
        Ok(dropped)
    }
}
