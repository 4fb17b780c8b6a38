//! Which values of the `Variant` tag are chess.

use crate::text::name_key;

/// What `Variant` may say for classical chess or Chess960, as keys without `-` or `_`.
const SUPPORTED_VARIANTS: [&str; 32] = [
    "standard",
    "normal",
    "chess",
    "classical",
    "clasico",
    "estandar",
    "fromposition",
    "position",
    "thematic",
    "odds",
    "oddschess",
    "chess960",
    "960",
    "ajedrez960",
    "fischerandom",
    "fischerrandom",
    "fischerrandomchess",
    "frc",
    "freestyle",
    "wild/fr",
    "wildcastle",
    "nocastle",
    "wild/0",
    "wild/1",
    "wild/2",
    "wild/3",
    "wild/4",
    "wild/5",
    "wild/6",
    "wild/7",
    "wild/8",
    "wild/8a",
];

pub fn is_supported(variant: &str) -> bool {
    let key = name_key(variant).replace(['-', '_'], "");
    SUPPORTED_VARIANTS.contains(&key.as_str())
}
