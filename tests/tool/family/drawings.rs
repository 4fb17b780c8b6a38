//! The lines of a drawing, and a fan of someone with very many partners.

use crate::support::{Sandbox, SeededRng, assert_has};

/// Its left, top, right and bottom. One of its sides has no length.
type Segment = [f64; 4];

/// Those of each line that children hang from.
fn descents(svg: &str) -> Vec<Vec<Segment>> {
    let paths = svg.split("<path").filter(|path| path.contains("#667"));
    paths
        .map(|path| segments(path.split('"').nth(1).unwrap()))
        .collect()
}

fn segments(path: &str) -> Vec<Segment> {
    let commands = path.matches(char::is_alphabetic);
    let mut segments = Vec::new();
    let (mut x, mut y) = (0.0_f64, 0.0_f64);
    for (command, values) in commands.zip(path.split(char::is_alphabetic).skip(1)) {
        let values = Vec::from_iter(values.split(' ').map(|it| it.parse::<f64>().unwrap()));
        let (from_x, from_y) = (x, y);
        match command {
            "M" => (x, y) = (values[0], values[1]),
            "H" => x = values[0],
            "V" => y = values[0],
            _ => panic!("{path} has a curve"),
        }
        if command != "M" {
            segments.push([from_x.min(x), from_y.min(y), from_x.max(x), from_y.max(y)]);
        }
    }
    segments
}

#[track_caller]
fn assert_none_touch(descents: &[Vec<Segment>], case: &str) {
    for (place, one) in descents.iter().enumerate() {
        for b in descents[..place].iter().flatten() {
            let touches =
                |a: &&Segment| a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];
            assert_eq!(one.iter().find(touches), None, "{case}: {b:?}");
        }
    }
}

/// Descendants with one or two partners each, in no order, and how many couples they make.
fn random_descendants(rng: &mut SeededRng) -> (String, usize) {
    let mut table = String::from("id,nombre,padre,madre\np0,Primero,,\n");
    let mut couples = std::collections::BTreeSet::new();
    for child in 1..40 {
        let (father, wife) = (rng.below(child), rng.below(2));
        let name = "Nombre ".repeat(1 + rng.below(3));
        table += &format!("p{child},{name}{child},p{father},m{father}-{wife}\n");
        couples.insert((father, wife));
    }
    (table, couples.len())
}

#[test]
fn the_children_of_each_couple_hang_from_one_line_that_touches_no_other() {
    for seed in 0..6 {
        let (table, couples) = random_descendants(&mut SeededRng::new(seed));
        let sandbox = Sandbox::with(&[("a.csv", &table)]);
        sandbox.ok("familia arbol p0 --descendientes --conyuges --generaciones 40 --salida a.svg");
        let descents = descents(&sandbox.read("a.svg"));
        assert_eq!(descents.len(), couples);
        assert_none_touch(&descents, &format!("seed {seed}"));
    }
}

#[test]
fn the_lines_of_a_pedigree_with_gaps_do_not_cross() {
    for seed in 0..6 {
        let mut rng = SeededRng::new(seed);
        let mut table = String::from("id,padre,madre\n");
        for number in 1..32 {
            let known = |it: usize| if number > 1 && rng.one_in(5) { 0 } else { it };
            let [father, mother] = [2 * number, 2 * number + 1].map(known);
            table += &format!("{number},{father},{mother}\n");
        }
        let sandbox = Sandbox::with(&[("a.csv", &table)]);
        sandbox.ok("familia arbol 1 --generaciones 5 --salida a.svg");
        assert_none_touch(&descents(&sandbox.read("a.svg")), &format!("seed {seed}"));
    }
}

#[test]
fn a_fan_names_a_few_of_200_partners_and_stays_small() {
    let families = (1..=200).map(|it| {
        format!("0 @W{it}@ INDI\n1 NAME Esposa{it}\n0 @F{it}@ FAM\n1 HUSB @K@\n1 WIFE @W{it}@\n")
    });
    let tree = format!(
        "0 HEAD\n0 @P@ INDI\n1 NAME Padre\n0 @K@ INDI\n1 NAME Rey\n0 @F0@ FAM\n1 HUSB @P@\n1 CHIL @K@\n{}0 TRLR\n",
        String::from_iter(families)
    );
    let sandbox = Sandbox::with(&[("a.ged", &tree)]);
    for whom in ["Rey", "Rey --descendientes", "Padre --descendientes"] {
        let ran = sandbox.run(&format!(
            "familia arbol {whom} --conyuges --abanico --salida a.svg"
        ));
        assert_has(&ran.err, &["hasta 6 parejas"]);
        let svg = sandbox.read("a.svg");
        assert_has(&svg, &["Esposa6", "y 194"]);
        let width = svg
            .split("viewBox=\"0 0 ")
            .nth(1)
            .unwrap()
            .split(' ')
            .next();
        assert!(width.unwrap().parse::<f64>().unwrap() < 600.0, "{whom}");
    }
}
