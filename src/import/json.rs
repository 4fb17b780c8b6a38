//! `{"padre": ["hijo"]}`.

use std::fmt;

use anyhow::{Result, anyhow};
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::encoding::decode;
use super::limits;
use super::lines::Lines;
use super::links::TreeBuilder;
use super::notes::{Notes, Unusable};
use crate::kinship::{Identity, Tree};
use crate::text::{clean, quoted};

const EXPECTED: &str = r#"{"padre": ["hijo", "hija"]}"#;

pub fn read(lines: &mut Lines, notes: &mut Notes) -> Result<Tree> {
    let mut text = String::new();
    if let Some(whole) = lines.next_block_cut("el JSON", limits::JSON_BYTES, |_| None)? {
        whole
            .lines()
            .for_each(|(_, line)| text.extend([&decode(line), "\n"]));
    }
    // Values stay unparsed, so nesting costs no stack, and each one's place in the text gives its line.
    let mut parser = serde_json::Deserializer::from_str(&text);
    let families = parser
        .deserialize_map(Families)
        .and_then(|families| parser.end().map(|()| families));
    let families = families.map_err(|error| {
        let fault = if error.is_eof() {
            "el JSON se acaba antes de cerrarse"
        } else {
            "el JSON no es válido"
        };
        anyhow!(Unusable(format!(
            "línea {}: {fault}; debe tener la forma {EXPECTED}",
            error.line().max(1)
        )))
    })?;

    let (mut line, mut counted) = (1, 0);
    let mut line_of = |value: &RawValue| {
        let at = value.get().as_ptr().addr() - text.as_ptr().addr();
        line += memchr::memchr_iter(
            b'\n',
            &text.as_bytes()[std::mem::replace(&mut counted, at)..at],
        )
        .count() as u64;
        line
    };
    let mut builder = TreeBuilder::new(Identity::Name);
    for (parent, children) in families {
        let family = name(parent).and_then(|parent| {
            let list =
                serde_json::from_str::<Option<Vec<&RawValue>>>(children.get()).map_err(|_| {
                    format!(
                        "los hijos de {} deben ser una lista de nombres, y no {}",
                        quoted(&parent),
                        quoted(&clean(children.get()))
                    )
                })?;
            Ok((builder.person(&parent), list.unwrap_or_default()))
        });
        let Some((parent, children)) = notes.check(line_of(parent), family)? else {
            continue;
        };
        for child in children {
            let line = line_of(child);
            if let Some(child) = notes.check(line, name(child))? {
                let child = builder.person(&child);
                builder.link(parent, child, line);
            }
        }
    }
    Ok(builder.finish(notes))
}

fn name(value: &RawValue) -> Result<String, String> {
    let name = serde_json::from_str::<String>(value.get()).map(|name| clean(&name).into_owned());
    let fault = || {
        format!(
            "{} no es un nombre; debe ser un texto entre comillas",
            quoted(&clean(value.get()))
        )
    };
    name.ok().filter(|name| !name.is_empty()).ok_or_else(fault)
}

/// Keeps every key, in order, where a map would lose a parent who is listed twice.
struct Families;

impl<'de> Visitor<'de> for Families {
    type Value = Vec<(&'de RawValue, &'de RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(EXPECTED)
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
