use super::Date;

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
