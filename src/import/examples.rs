//! The copy of `data/` that is built into the program.

/// In name order, as importing the folder would take them.
pub(super) const FILES: [(&str, &[u8]); 5] = [
    ("austrias.ged", include_bytes!("../../data/austrias.ged")),
    ("familia.csv", include_bytes!("../../data/familia.csv")),
    ("frases.csv", include_bytes!("../../data/frases.csv")),
    ("palabras.csv", include_bytes!("../../data/palabras.csv")),
    ("partidas.txt", include_bytes!("../../data/partidas.txt")),
];
