use super::Date;
use crate::family::Period;

fn shown(text: &str) -> String {
    Date::parse(text)
        .map(|date| date.to_string())
        .unwrap_or_default()
}

fn days(text: &str) -> [Option<i32>; 2] {
    let date = Date::parse(text).unwrap();
    [date.earliest, date.latest].map(|day| day.map(|day| day.number))
}

#[track_caller]
fn assert_shown(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(shown(text), *expected, "{text}");
    }
}

#[test]
fn gedcom_dates_show_what_is_known() {
    assert_shown(&[
        ("6 NOV 1661", "1661"),
        ("12 AUG 30", "30"),
        ("AUG 14", "14"),
        ("061/069", "61/69"),
        ("BEF 1700", "antes de 1700"),
        ("Bef. 3 May 1700", "antes de 1700"),
        ("AFT MAR 1760", "después de 1760"),
        ("ABT 1700", "hacia 1700"),
        ("EST 1700", "hacia 1700"),
        ("CAL 1700", "hacia 1700"),
        ("BET 6 NOV 1661 AND 1662", "entre 1661 y 1662"),
        ("BET 1662 AND 1661", "entre 1661 y 1662"),
        ("BET 3 AND 5 JUN 1900", "1900"),
        ("FROM 1700 TO 1705", "entre 1700 y 1705"),
        ("FROM 1700", "después de 1700"),
        ("TO 1700", "antes de 1700"),
        ("INT 1850 (dos años tras 1848)", "1850"),
        ("(por 1850)", "hacia 1850"),
        ("12 FEB 1699/00", "1699/1700"),
        ("1711/12", "1711/1712"),
        ("ABT 1103/1105", "hacia 1103/1105"),
        ("@#DJULIAN@ 25 DEC 1642", "1642"),
        ("ABT @#DFRENCH R@ 18 BRUM 8", "hacia 1799"),
        ("HEBREW 5700", "1939/1940"),
    ]);
}

#[test]
fn the_shorthand_of_parish_books_and_their_readers() {
    for (expected, texts) in [
        (
            "ABT 1850",
            "h. 1850|cª 1850|± 1850|+/-1850|+- 1850|hacia 1.850",
        ),
        ("AFT 1850", "luego de 1850|ulterior a 1850"),
        ("3 OCT 1850", "3 8bre 1850|3-X-1850|3 de octubre de 1.850"),
        ("3 DEC 1850", "3 de Xbre. de 1850|3.XII.1850"),
        ("13 JAN 850", "13.1.850"),
    ] {
        for text in texts.split('|') {
            assert_eq!(Date::parse(text), Date::parse(expected), "{text}");
        }
    }
}

#[test]
fn years_before_christ() {
    for text in [
        "-44",
        "15 MAR -44",
        "44 B.C.",
        "0044 BC",
        "15 MAR 44 BCE",
        "44 a. de C.",
        "-0044-03-15",
    ] {
        assert_eq!(shown(text), "44 a. C.", "{text}");
    }
    assert_shown(&[
        ("ABT -100", "hacia 100 a. C."),
        ("BET 100 AND 90 BC", "entre 100 a. C. y 90 a. C."),
        ("entre 4 a. C. y 6 d. C.", "entre 4 a. C. y 6"),
    ]);
    assert_eq!(days("31 DEC 1 BC"), [Some(0); 2]);
}

#[test]
fn typed_dates_are_the_same_day() {
    for text in [
        "30/06/1950",
        "6/30/1950",
        "30.06.1950",
        "1950-06-30",
        "1950/6/30",
        "19500630",
        "1950-06-30T08:15:00Z",
        "30/06/1950 0:00",
        "30-Jun-1950",
        "June 30th, 1950",
        "30 de junio de 1950",
    ] {
        assert_eq!(Date::parse(text), Date::parse("30 JUN 1950"), "{text}");
    }
    assert_shown(&[
        ("1950.0", "1950"),
        ("1950-00-00", "1950"),
        ("3 Mai 1950", "1950"),
        ("1950-55", "1950/1955"),
        ("c. 1950", "hacia 1950"),
        ("1950?", "hacia 1950"),
        ("antes de 1950", "antes de 1950"),
    ]);
}

#[test]
fn no_year_is_guessed() {
    for text in [
        "",
        "0",
        "12 AUG",
        "30/06/50",
        "30-Jun-50",
        "18444",
        "30061950",
        "(de niño)",
        "@#DROMAN@ 753",
        "_MAYA 1200",
    ] {
        assert_eq!(Date::parse(text), None, "{text}");
    }
}

#[test]
fn a_month_is_a_whole_word_or_a_known_abbreviation() {
    for (text, same) in [
        ("aprox. 1850", "ABT 1850"),
        ("3 de março de 1850", "3 MAR 1850"),
        ("3 Set. 1850", "3 SEP 1850"),
        ("outubro de 1850", "OCT 1850"),
        ("Sept 3rd 1850", "3 SEP 1850"),
        ("18 brumario 8", "FRENCH_R 18 BRUM 8"),
    ] {
        assert_eq!(Date::parse(text), Date::parse(same), "{text}");
    }
    for text in ["marriage 1850", "mayor 1850", "década 1850", "junto 1850"] {
        assert_eq!(days(text), days("1850"), "{text}");
    }
}

#[test]
fn qualifiers_in_spanish_and_portuguese() {
    for (same, texts) in [
        (
            "AFT 1640",
            "posterior a 1640|Después de 1640|depois de 1640|após 1640|a partir de 1640|\
             post. 1640|1640 o después|no antes de 1640|con posterioridad a 1640",
        ),
        (
            "BEF 1640",
            "anterior a 1640|anterior al año 1640|ant. 1640|até 1640|no más tarde de 1640|\
             1640 (antes)",
        ),
        (
            "ABT 1640",
            "hacia 1640|cerca de 1640|por volta de 1640|en torno a 1640|alrededor de 1640|\
             ca. 1640|1640 aprox.|aproximadamente en 1640|1640 (?)|mais ou menos 1640",
        ),
        (
            "BET 1640 AND 1650",
            "entre 1640 e 1650|de 1640 a 1650|1640 a 1650|desde 1640 até 1650|\
             posterior a 1640 y anterior a 1650",
        ),
        ("1640", "no ano de 1640|em 1640"),
    ] {
        assert!(Date::parse(same).unwrap().is_understood);
        for text in texts.split('|') {
            assert_eq!(Date::parse(text), Date::parse(same), "{text}");
        }
    }
}

#[test]
fn ranges_in_other_calendars() {
    for (text, first, last) in [
        (
            "BET @#DFRENCH R@ 1 VEND 2 AND @#DFRENCH R@ 1 VEND 5",
            "22 SEP 1793",
            "22 SEP 1796",
        ),
        (
            "BET FRENCH_R 2 AND FRENCH_R 5",
            "22 SEP 1793",
            "21 SEP 1797",
        ),
        ("FROM FRENCH_R VEND 2 TO 1810", "22 SEP 1793", "1810"),
        ("BET 1790 AND FRENCH_R 5", "1790", "21 SEP 1797"),
        ("@#DFRENCH R@ BET 2 AND 5", "22 SEP 1793", "21 SEP 1797"),
        ("BET HEBREW 5700 AND 5705", "HEBREW 5700", "HEBREW 5705"),
        ("BET 5700 AND HEBREW 5705", "HEBREW 5700", "HEBREW 5705"),
        ("FROM HEBREW 5700 TO 1950", "HEBREW 5700", "1950"),
        (
            "BET JULIAN 1700 AND JULIAN 1705",
            "JULIAN 1700",
            "JULIAN 1705",
        ),
    ] {
        assert_eq!(days(text), [days(first)[0], days(last)[1]], "{text}");
        assert!(Date::parse(text).unwrap().is_understood, "{text}");
    }
}

#[test]
fn a_date_that_is_half_understood_may_be_any_day() {
    for text in [
        "FROM 1981 TO 07",
        "entre 1850 y 55",
        "BET 1850",
        "not 1850",
        "BET 25 DEC AND 5 JAN 1900",
        "década de 1850",
        "3 Xyz 1850",
        "3 o 4 MAY 1850",
        "MAY/JUN 1850",
        "1850 1860 1870",
        "1600-1850",
        "12 AUG 30",
        "18??",
        "185x",
        "siglo 18",
        "flor. 1850",
    ] {
        assert_eq!(Period::of(text), Period::UNKNOWN, "{text}");
    }
    assert_shown(&[("FROM 1981 TO 07", "después de 1981"), ("18??", "")]);
}

#[test]
fn a_range_holds_every_reading() {
    let between = |first, last| [days(first)[0], days(last)[1]];
    assert_eq!(days("1900"), between("1 JAN 1900", "31 DEC 1900"));
    assert_eq!(days("FEB 1900"), between("1 FEB 1900", "28 FEB 1900"));
    assert_eq!(days("31 FEB 2000"), between("1 FEB 2000", "29 FEB 2000"));
    assert_eq!(days("1950-06"), days("JUN 1950"));
    assert_eq!(days("03/04/1950"), between("4 MAR 1950", "3 APR 1950"));
    assert_eq!(days("BEF 1900"), [None, days("1900")[1]]);
    assert_eq!(days("AFT 1900"), [days("1900")[0], None]);
}

#[test]
fn calendars_agree_on_known_days() {
    for (other, gregorian) in [
        ("JULIAN 5 OCT 1582", "15 OCT 1582"),
        ("@#DJULIAN@ 11 FEB 1731/32", "22 FEB 1732"),
        ("FRENCH_R 1 VEND 1", "22 SEP 1792"),
        ("FRENCH_R 18 BRUM 8", "9 NOV 1799"),
        ("@#DFRENCH R@ 11 FRIM 13", "2 DEC 1804"),
        ("HEBREW 5 IYR 5708", "14 MAY 1948"),
        ("@#DHEBREW@ 1 TSH 5784", "16 SEP 2023"),
    ] {
        assert_eq!(days(other), days(gregorian), "{other}");
    }
}
