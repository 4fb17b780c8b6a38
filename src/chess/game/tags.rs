//! A game's tags as a JSON object, in their order.

use std::fmt;

use compact_str::CompactString;
use serde::de::{MapAccess, Visitor};
use serde::{Deserializer, Serializer};

type Tags = Vec<(CompactString, CompactString)>;

/// Enough for most games' tags.
const USUAL_BYTES: usize = 256;
const USUAL_COUNT: usize = 20;

pub fn tags_to_json(tags: &Tags) -> String {
    let mut json = Vec::with_capacity(USUAL_BYTES);
    let pairs = tags.iter().map(|(name, value)| (name, value));
    // Writing strings to memory can't fail.
    let _ = serde_json::Serializer::new(&mut json).collect_map(pairs);
    String::from_utf8(json).unwrap_or_default()
}

pub fn tags_from_json(json: &str) -> serde_json::Result<Tags> {
    serde_json::Deserializer::from_str(json).deserialize_map(Pairs)
}

/// Every import reads all its games' tags back, and a map of them would take several times as long.
struct Pairs;

impl<'de> Visitor<'de> for Pairs {
    type Value = Tags;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object of strings")
    }

    fn visit_map<Map: MapAccess<'de>>(self, mut map: Map) -> Result<Tags, Map::Error> {
        let mut tags = Vec::with_capacity(USUAL_COUNT);
        while let Some(pair) = map.next_entry()? {
            tags.push(pair);
        }
        Ok(tags)
    }
}
