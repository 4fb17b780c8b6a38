//! What GEDCOM's events and attributes are called.

const NAMES: [(&str, &str); 62] = [
    ("BIRT", "Nacimiento"),
    ("CHR", "Bautismo"),
    ("BAPM", "Bautismo"),
    ("DEAT", "Defunción"),
    ("BURI", "Entierro"),
    ("CREM", "Incineración"),
    ("ADOP", "Adopción"),
    ("BARM", "Bar mitzvá"),
    ("BASM", "Bat mitzvá"),
    ("BLES", "Bendición"),
    ("CHRA", "Bautismo de adulto"),
    ("CONF", "Confirmación"),
    ("FCOM", "Primera comunión"),
    ("ORDN", "Ordenación"),
    ("NATU", "Naturalización"),
    ("EMIG", "Emigración"),
    ("IMMI", "Inmigración"),
    ("CENS", "Censo"),
    ("PROB", "Testamentaría"),
    ("WILL", "Testamento"),
    ("GRAD", "Graduación"),
    ("RETI", "Jubilación"),
    ("CAST", "Casta"),
    ("DSCR", "Descripción"),
    ("EDUC", "Estudios"),
    ("IDNO", "Documento"),
    ("NATI", "Nacionalidad"),
    ("NCHI", "Número de hijos"),
    ("NMR", "Número de matrimonios"),
    ("OCCU", "Ocupación"),
    ("PROP", "Propiedades"),
    ("RELI", "Religión"),
    ("RESI", "Residencia"),
    ("SSN", "Número de la seguridad social"),
    ("TITL", "Título"),
    ("ALIA", "Alias"),
    ("ADDR", "Dirección"),
    ("EVEN", "Suceso"),
    ("FACT", "Dato"),
    ("MARR", "Boda"),
    ("DIV", "Divorcio"),
    ("DIVF", "Demanda de divorcio"),
    ("ANUL", "Nulidad"),
    ("ENGA", "Compromiso"),
    ("MARB", "Amonestaciones"),
    ("MARC", "Capitulaciones"),
    ("MARL", "Licencia matrimonial"),
    ("MARS", "Acuerdo matrimonial"),
    ("BAPL", "Bautismo SUD"),
    ("CONL", "Confirmación SUD"),
    ("ENDL", "Investidura SUD"),
    ("SLGC", "Sellamiento a los padres"),
    ("SLGS", "Sellamiento"),
    ("_MILT", "Servicio militar"),
    ("_MILI", "Servicio militar"),
    ("_EMPLOY", "Empleo"),
    ("_DEG", "Titulación"),
    ("_DCAUSE", "Causa de la muerte"),
    ("_FUN", "Funeral"),
    ("_MDCL", "Salud"),
    ("_SEPR", "Separación"),
    ("_NAMS", "Homónimo"),
];

pub fn event_name(tag: &str) -> Option<&'static str> {
    let known = NAMES.iter().find(|(known, _)| *known == tag);
    known.map(|&(_, name)| name)
}

/// Whether a person must have been born by the date of an event of theirs, or of their couple. A title,
/// a description or an event of the user's own may be dated in any way.
pub fn follows_birth(tag: &str) -> bool {
    const TAGS: &str = "CREM ADOP BARM BASM BLES CHRA CONF FCOM ORDN NATU EMIG IMMI CENS PROB WILL \
                        GRAD RETI EDUC OCCU RESI MARR DIV DIVF ANUL ENGA MARB MARC MARL MARS _MILT";
    TAGS.split(' ').any(|known| known == tag)
}
