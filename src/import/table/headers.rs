//! What a column holds, by its header.

use crate::text::name_key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Word,
    Syllables,
    Clue,
    Phrase,
    Columns,
    Author,
    Father,
    Mother,
    /// A parent of either sex, and a second one.
    Parent,
    OtherParent,
    Child,
    Id,
    Name,
    Family,
    Sex,
    Born,
    Died,
}

const HEADERS: [(Role, &str); 17] = [
    (
        Role::Word,
        "palabra palabras word words termino term vocablo respuesta answer",
    ),
    (
        Role::Syllables,
        "silabas silaba silabeo separacion separacionensilabas syllables",
    ),
    (
        Role::Clue,
        "definicion definiciones pista pistas significado descripcion definition clue meaning hint",
    ),
    (Role::Phrase, "frase frases cita refran texto phrase quote"),
    (Role::Columns, "columnas columna columns cols"),
    (Role::Author, "autor autora autores autoria author"),
    (
        Role::Father,
        "padre papa semental father dad sire fid pat paternal",
    ),
    (
        Role::Mother,
        "madre mama mother mom mum dam mid mat maternal",
    ),
    (
        Role::Parent,
        "progenitor progenitor1 padres padre1 padremadre padreomadre ascendiente parent parents parent1",
    ),
    (Role::OtherParent, "progenitor2 padre2 parent2"),
    (
        Role::Child,
        "hijo hija hijos hijoa hijohija descendiente cria child children offspring progeny",
    ),
    (
        Role::Id,
        "id iid identificador codigo individuo persona animal ejemplar individual indiv ind person ego",
    ),
    (Role::Name, "nombre nombrecompleto name fullname"),
    (Role::Family, "familia family fam ped pedigree"),
    (Role::Sex, "sexo genero sex gender"),
    (
        Role::Born,
        "nacimiento fechanacimiento fechadenacimiento born birth birthdate birthyear dob yob",
    ),
    (
        Role::Died,
        "defuncion fallecimiento muerte died death deathdate",
    ),
];

/// Case, accents, punctuation and a note in brackets don't matter, and `id_padre` or `sire id` is `padre` or `sire`.
pub fn role_of(header: &str) -> Option<Role> {
    const LONGEST: usize = 60;
    let header = header
        .split('(')
        .next()
        .filter(|header| header.len() <= LONGEST)?;
    let key: String = name_key(header)
        .chars()
        .filter(|c| c.is_alphanumeric())
        .collect();
    let find = |key: &str| {
        HEADERS
            .iter()
            .find(|(_, names)| names.split(' ').any(|name| name == key))
            .map(|&(role, _)| role)
    };
    let affixed = [
        "id",
        "iddel",
        "iddela",
        "nombre",
        "nombredel",
        "nombredela",
        "name",
    ]
    .iter()
    .find_map(|affix| {
        find(
            key.strip_prefix(affix)
                .or_else(|| key.strip_suffix(affix))?,
        )
    });
    find(&key).or(affixed)
}
