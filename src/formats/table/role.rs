//! What a column can hold, and the headers that say so.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::text::{name_key, name_words};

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
    /// A parent of either sex.
    Parent,
    OtherParent,
    Child,
    Id,
    Name,
    Family,
    Sex,
    Born,
    Died,
    /// Whether a link is by birth, adoption or otherwise.
    LinkKind,
    /// Whether a link is by adoption, as yes or no.
    Adopted,
}

/// Each role's headers, without case, accents or spaces. The first is its own name.
const HEADERS: [(Role, &str); 19] = [
    (
        Role::Word,
        "palabra palabras word words termino term vocablo respuesta answer terminos terms vocablos \
         concepto conceptos concept vocabulario vocabulary palabraclave keyword respuestas \
         respuestacorrecta solucion solution",
    ),
    (
        Role::Syllables,
        "silabas silaba silabeo separacion separacionensilabas syllables",
    ),
    (
        Role::Clue,
        "definicion definiciones pista pistas significado descripcion definition clue meaning hint \
         pregunta preguntas question enunciado explicacion acepcion significados description \
         definitions clues def",
    ),
    (
        Role::Phrase,
        "frase frases cita refran texto phrase quote citas refranes dicho dichos proverbio \
         proverbios frasecelebre frasescelebres phrases quotes quotation saying sayings proverb \
         proverbs text",
    ),
    (Role::Columns, "columnas columna columns cols"),
    (Role::Author, "autor autora autores autoria author"),
    (
        Role::Father,
        "padre papa semental father dad sire fid pat paternal maleparent pollenparent",
    ),
    (
        Role::Mother,
        "madre mama mother mom mum dam mid mat maternal femaleparent seedparent",
    ),
    (
        Role::Parent,
        "progenitor progenitor1 padres padre1 padremadre padreomadre ascendiente parental1 \
         parent parents parent1 par1",
    ),
    (
        Role::OtherParent,
        "progenitor2 padre2 parental2 parent2 par2",
    ),
    (
        Role::Child,
        "hijo hija hijos hijoa hijohija descendiente cria child children offspring progeny",
    ),
    (
        Role::Id,
        "id iid identificador codigo individuo persona animal ejemplar crotal individual indiv \
         ind person ego sample accession genotype",
    ),
    (Role::Name, "nombre nombrecompleto name fullname"),
    (Role::Family, "familia family fam ped pedigree kindred"),
    (Role::Sex, "sexo genero sex gender"),
    (
        Role::Born,
        "nacimiento born birth birthdate birthyear dob yob",
    ),
    (
        Role::Died,
        "defuncion fallecimiento muerte died death deathdate deathyear dod \
         fallecido fallecida muerto muerta dead deceased",
    ),
    (
        Role::LinkKind,
        "vinculo tipo relacion filiacion parentesco relationship relation type kind",
    ),
    (
        Role::Adopted,
        "adoptado adoptada adoptadoa adoptivo adopcion adopted adoptive adoption",
    ),
];

/// What a header may have around its word: `id del padre`, `Sire No.`, `date of birth`.
const FILLERS: &str = "id no n num numero number code codigo reg registro nombre name \
                       fecha ano date year tipo type es is de del la el of s";
/// What a header may have joined to its word: `fatherid`.
const AFFIXES: [&str; 4] = ["id", "nombre", "name", "fecha"];
/// Herd books shorten both words of `Fecha de nacimiento`. `Nac.` alone may be a nationality.
const SHORT_DATES: &str = "f fe fec fch fecha ano anio";
const SHORT_BIRTHS: &str = "nac naci nacim nacto nacimiento";
const LONGEST_HEADER: usize = 60;

impl Role {
    pub const PARENTS: [Role; 4] = [Role::Father, Role::Mother, Role::Parent, Role::OtherParent];

    /// The role's name for users and in reports.
    pub fn name(self) -> &'static str {
        let own = HEADERS.iter().find(|(role, _)| *role == self);
        own.and_then(|(_, headers)| headers.split(' ').next())
            .unwrap_or_default()
    }

    pub fn names() -> [&'static str; HEADERS.len()] {
        HEADERS.map(|(role, _)| role.name())
    }

    pub fn is_parent(self) -> bool {
        Role::PARENTS.contains(&self)
    }

    /// Case, accents, punctuation and a note in brackets don't matter.
    pub fn of_header(header: &str) -> Option<Role> {
        let header = header.split('(').next()?;
        if header.len() > LONGEST_HEADER {
            return None;
        }
        let mut key = name_key(header);
        key.retain(char::is_alphanumeric);
        let without_affix = |affix| key.strip_prefix(affix).or(key.strip_suffix(affix));
        by_key(&key)
            .or_else(|| by_key(&without_fillers(header)))
            .or_else(|| {
                AFFIXES
                    .into_iter()
                    .filter_map(without_affix)
                    .find_map(by_key)
            })
            .or_else(|| is_shortened_birth(&key).then_some(Role::Born))
    }
}

fn by_key(key: &str) -> Option<Role> {
    // Every row of a list may be asked whether it is a header.
    static ROLES: LazyLock<HashMap<&str, Role>> = LazyLock::new(|| {
        let first_last = HEADERS.iter().rev();
        let keys = first_last.flat_map(|&(role, keys)| keys.split(' ').map(move |key| (key, role)));
        keys.collect()
    });
    ROLES.get(key).copied()
}

fn is_shortened_birth(key: &str) -> bool {
    SHORT_DATES
        .split(' ')
        .filter_map(|date| key.strip_prefix(date))
        .map(|rest| rest.strip_prefix("de").unwrap_or(rest))
        .any(|rest| SHORT_BIRTHS.split(' ').any(|birth| birth == rest))
}

fn without_fillers(header: &str) -> String {
    let mut words = name_words(&header.replace('º', " "));
    words.retain(|word| FILLERS.split(' ').all(|filler| filler != word));
    words.concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_is_known_through_its_fillers_and_nothing_else() {
        for header in [
            "Padre",
            "Nº del padre",
            "sire_id",
            "FatherID",
            "Father's name",
            "Male_Parent",
        ] {
            assert_eq!(Role::of_header(header), Some(Role::Father), "{header}");
        }
        assert_eq!(
            Role::of_header("Fecha de nacimiento (aprox.)"),
            Some(Role::Born)
        );
        for header in ["Sire breed", "edad del padre", "", "de la"] {
            assert_eq!(Role::of_header(header), None, "{header}");
        }
    }
}
