//! Notices and errors about puzzles, in Spanish.

use crate::answers::grid::{GridNotice, LessonError, PhraseFault, SheetError, WordFault};
use crate::grid::lesson::{Plan, RowRange};
use crate::render::{Front, refusals};
use crate::text::{counted, listed, quoted, shell_word};

const WITH_A_CLUE: &str = "escríbala como palabra|definición";
const MOST_NAMED: usize = 3;

pub fn notice(notice: &GridNotice, front: Front) -> String {
    match notice {
        GridNotice::NoSavedPuzzle => {
            "no hay ninguna partida guardada que continuar; se empieza una nueva".into()
        }
        GridNotice::NoDictionary => {
            "no hay un diccionario del que proponer palabras; importe uno, o los ejemplos".into()
        }
        // A list is not imported, so there is no command to suggest.
        GridNotice::AboutList { list, caveat } => {
            format!("{list}: {}", refusals::caveat(caveat, "", front))
        }
        GridNotice::UnusableWord { word, fault } => format!("{} {}", quoted(word), of_word(fault)),
        GridNotice::ClueReplaced { word, fault } => format!(
            "{} {}. Mientras tanto lleva una del diccionario",
            quoted(word),
            of_word(fault)
        ),
        GridNotice::SharedStem { word, kin } => format!(
            "{} comparte raíz con {}, de su definición, que se usa tal cual",
            quoted(word),
            quoted(kin)
        ),
        GridNotice::SharedClue { words, clue } => format!(
            "{} tienen el mismo largo y la misma definición, {}: no van juntas en ninguna grilla",
            listed(&Vec::from_iter(words.iter().map(|word| quoted(word))), "y"),
            quoted(clue)
        ),
        GridNotice::FillersWithoutClue { list, words } => format!(
            "{list}: {} sin usar por falta de una definición que sirva: {}",
            counted(words.len(), "palabra queda", "palabras quedan"),
            first_named(words)
        ),
        GridNotice::UnplacedWords(words) => {
            format!("palabras sin colocar: {}", listed(words, "y"))
        }
        GridNotice::UnusualSize(size) => format!(
            "no hay frases que sirvan para {} filas, y se usan las de {size}; \
             puede {}",
            RowRange::USUAL,
            front.pick("dar otras con --frases", "dar otras en «Frases propias»")
        ),
        GridNotice::UnusedPhrases { phrases, fault } => unused_phrases(phrases, *fault, front),
    }
}

fn of_word(fault: &WordFault) -> String {
    match fault {
        WordFault::InItsOwnClue => "aparece en su propia definición; cámbiela".into(),
        WordFault::NoFairClue => format!("no tiene ninguna definición que sirva; {WITH_A_CLUE}"),
        WordFault::NotStored => format!("no está en el diccionario; {WITH_A_CLUE}"),
    }
}

fn unused_phrases(phrases: &[String], fault: PhraseFault, front: Front) -> String {
    let reason = match fault {
        PhraseFault::IsPart => "por ser parte de otra".into(),
        PhraseFault::NotOfSize(size) => format!(
            "por no dar {size} filas{}",
            front.pick(" (véase --filas)", "")
        ),
        PhraseFault::Unfillable => format!(
            "por falta de palabras{}",
            front.pick(" (--frase dice cuáles)", "")
        ),
    };
    let count = counted(phrases.len(), "frase queda fuera", "frases quedan fuera");
    format!("{count} {reason}: {}", first_named(phrases))
}

fn first_named(texts: &[String]) -> String {
    let mut named: Vec<String> = texts.iter().take(MOST_NAMED).map(|it| quoted(it)).collect();
    if texts.len() > named.len() {
        named.push(format!("{} más", texts.len() - named.len()));
    }
    listed(&named, "y")
}

pub fn error(error: &LessonError, front: Front) -> String {
    match error {
        LessonError::NoUsableWord {
            list,
            example: None,
        } => format!(
            "{list}: no tiene palabras, o están todas excluidas; \
             escriba una en cada línea, como palabra|definición"
        ),
        LessonError::NoUsableWord {
            list,
            example: Some(word),
        } => format!(
            "{list}: ninguna de sus palabras, como {}, tiene una definición que sirva; \
             escríbalas como palabra|definición, sin repetir en esta la palabra",
            quoted(word)
        ),
        LessonError::NoUsablePhrase { list } => format!(
            "{list}: no tiene ninguna frase entera que sirva; escriba una en cada línea, \
             de 2 a 160 letras"
        ),
        LessonError::NoPhraseOfSize { asked, found } => format!(
            "ninguna frase da {asked} filas, a dos letras por fila; \
             pruebe con {}, o con otras frases",
            front.pick(format!("--filas {found}"), format!("{found} filas"))
        ),
        LessonError::NoFillablePhrase { has_columns } => format!(
            "ninguna frase se puede llenar con el vocabulario y el diccionario; {}",
            more_words(*has_columns, front)
        ),
        LessonError::UnfillablePhrase {
            patterns,
            has_columns,
        } => format!(
            "la frase no se puede llenar: faltan palabras que lleven {}; {}",
            listed(patterns, "y"),
            more_words(*has_columns, front)
        ),
        LessonError::NoSuchSheet { asked: 0, last } => {
            format!("las grillas de un vocabulario van de la 1 a la {last}; no hay número 0")
        }
        LessonError::NoSuchSheet { asked, last } => format!(
            "no hay grilla número {asked}: con este vocabulario y estas frases van de la 1 \
             a la {last}. Pida menos, o {}",
            front.pick(
                "dé más frases con --frases o --filas",
                "admita otros números de filas"
            )
        ),
        LessonError::RanOut {
            asked,
            possible,
            plan,
        } => ran_out(*asked, *possible, *plan),
    }
}

fn ran_out(asked: u64, possible: u64, plan: Plan) -> String {
    let repeated = if plan.is_series {
        "frases ni palabras"
    } else {
        "frases"
    };
    let in_versions = match plan.versions {
        1 => String::new(),
        versions => format!(" en {versions} versiones del mismo tamaño"),
    };
    let outcome = match possible {
        0 => "no se puede hacer ninguna grilla".to_owned(),
        1 => "solo se puede hacer 1 grilla".to_owned(),
        _ => format!("solo se pueden hacer {possible} grillas"),
    };
    format!(
        "{outcome}{in_versions} sin repetir {repeated}, y usted pide {asked}; \
         pida menos, admita otros números de filas, o añada {}",
        repeated.replace("ni", "o")
    )
}

pub fn sheet_error(error: &SheetError, front: Front) -> String {
    match error {
        SheetError::WhichSheet {
            file,
            is_missing,
            sheets,
        } => {
            let names = sheets.iter().map(|(number, version)| match version {
                Some(version) => format!("-n {number} --version {version}"),
                None => format!("-n {number}"),
            });
            let fault = if *is_missing {
                "no tiene esa hoja"
            } else {
                "tiene varias hojas"
            };
            format!(
                "{file} {fault}; elija una, o imprímalas todas con \
                 «tool grilla cuaderno --hoja {} --salida cuaderno.pdf». Las suyas son {}",
                shell_word(file),
                first_named(&Vec::from_iter(names))
            )
        }
        SheetError::NoSuchRow { number, rows } => {
            format!("la hoja no tiene fila {number}: van de la 1 a la {rows}")
        }
        SheetError::NoClue { word } => format!(
            "no hay ninguna definición guardada que sirva para {}; {}",
            quoted(word),
            front.pick(WITH_A_CLUE, "escriba la suya en «Definición»")
        ),
        SheetError::NotSaved(name) => format!("no hay fichas guardadas como {}", quoted(name)),
        SheetError::NameTaken(name) => format!(
            "ya hay fichas guardadas como {}; elija otro nombre, o pida sustituirlas",
            quoted(name)
        ),
        SheetError::BadChange(reason) => reason.clone(),
    }
}

fn more_words(has_columns: bool, front: Front) -> &'static str {
    match (has_columns, front) {
        (true, Front::Terminal) => "quite --columnas, o añada palabras",
        (true, Front::Site) => "deje las columnas en blanco, o añada palabras",
        (false, Front::Terminal) => {
            "añada palabras a la lista, o importe más («tool import --ejemplos»)"
        }
        (false, Front::Site) => "añada palabras a la lista, o importe más, como los ejemplos",
    }
}
