//! The spellings that `alias --sugerir` offers to join.

use serde_json::{Value, json};

use super::duplicates::tagged;
use crate::support::{Sandbox, game};

/// A name, a year, a rating (0 for none) and the opponents.
type Season<'a> = (&'a str, u32, u32, &'a [&'a str]);

const ELITE: &[&str] = &[
    "Ruiz, Olga",
    "Sanz, Pau",
    "Vera, Luz",
    "Mora, Teo",
    "Rey, Noa",
];
const ELITE_IN_SHORT: &[&str] = &["Ruiz,O", "Sanz,P", "Vera,L", "Mora,T", "Rey,N"];
const SCHOOL: &[&str] = &["Beto", "Ciro", "Dora", "Eva", "Fito"];

/// The groups with a name that starts with `start`.
fn suggested(start: &str, seasons: &[Season]) -> Value {
    let mut pgn = String::new();
    for (name, year, rating, opponents) in seasons {
        let tags = format!("Date={year}.??.??; WhiteElo={rating}");
        for opponent in *opponents {
            pgn += &tagged(&tags, &game(name, opponent, "e4", "1-0"));
        }
    }
    let mut groups = Sandbox::with(&[("a.pgn", &pgn)]).json("ajedrez alias --sugerir");
    let is_wanted = |group: &Value| group["jugador"].as_str().unwrap().starts_with(start);
    groups.as_array_mut().unwrap().retain(is_wanted);
    groups
}

#[test]
fn transliterations_and_initials_join_the_career_that_they_continue() {
    let seasons = [
        ("Kasparov, Gary", 1999, 2810, ELITE),
        ("Kasparov, Garry", 1983, 2690, &ELITE[..1]),
        ("Kasparov,G", 2000, 2850, ELITE_IN_SHORT),
        ("Kasparov,Georgy", 2001, 0, SCHOOL),
        ("Kortschnoj, Viktor", 1999, 2670, &ELITE[1..]),
        ("Korchnoi, Victor", 1985, 2660, &ELITE[..1]),
        ("Korchnoi,V", 2000, 2650, ELITE_IN_SHORT),
    ];
    assert_eq!(
        suggested("K", &seasons),
        json!([
            {"jugador": "Kasparov, Gary", "alias": ["Kasparov, Garry", "Kasparov,G"]},
            {"jugador": "Kortschnoj, Viktor", "alias": ["Korchnoi, Victor", "Korchnoi,V"]},
        ])
    );
}

#[test]
fn strangers_who_share_an_initial_stay_apart() {
    let with = |other| suggested("Gil", &[("Gil, Ana", 2010, 2400, ELITE), other]);
    let joined = json!([{"jugador": "Gil, Ana", "alias": ["Gil,A"]}]);
    assert_eq!(with(("Gil,A", 2011, 2420, SCHOOL)), joined);
    assert_eq!(with(("Gil,A", 2015, 0, ELITE_IN_SHORT)), joined);
    assert_eq!(with(("Gil,A", 1950, 2400, ELITE)), json!([]));
    assert_eq!(with(("Gil,A", 2010, 1700, ELITE)), json!([]));
    assert_eq!(with(("Gil,A", 2010, 0, SCHOOL)), json!([]));
}

#[test]
fn an_initial_that_fits_two_people_joins_one_only_on_better_evidence() {
    let with = |rating| {
        let (eva, elsa) = (
            ("Paz, Eva", 2010, 2000, SCHOOL),
            ("Paz, Elsa", 2010, 2100, SCHOOL),
        );
        suggested("Paz", &[eva, elsa, ("Paz,E", 2010, rating, SCHOOL)])
    };
    assert_eq!(with(2050), json!([]));
    assert_eq!(
        with(1990),
        json!([{"jugador": "Paz, Eva", "alias": ["Paz,E"]}])
    );
}

#[test]
fn two_who_played_each_other_are_never_suggested() {
    let seasons = [
        ("Gil, Ana María", 2010, 2000, SCHOOL),
        ("Gil, Ana", 2010, 2000, &["Beto", "Gil,A"][..]),
        ("Gil,A", 2010, 2000, SCHOOL),
        ("gil", 2010, 2000, &["Gil"][..]),
    ];
    assert_eq!(
        suggested("", &seasons),
        json!([{"jugador": "Gil, Ana María", "alias": ["Gil, Ana"]}])
    );
}
