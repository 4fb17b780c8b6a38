use crate::support::{Sandbox, zip};

fn gedcom(born: u32) -> String {
    format!("0 HEAD\n0 @I1@ INDI\n1 NAME Ana\n1 BIRT\n2 DATE {born}\n0 TRLR\n")
}

/// What is offered for a name, once each offer has been pasted into a shell and found its person.
fn offers(sandbox: &Sandbox, name: &str) -> Vec<String> {
    let refusal = sandbox.run(&format!("familia arbol {name}")).err;
    let mut offers = Vec::new();
    for line in refusal.lines().skip(1) {
        let cells: Vec<&str> = line.trim().rsplitn(4, "  ").collect();
        let [_file, years, _name, offer] = cells[..] else {
            panic!("{line}");
        };
        let ran = sandbox.shell(&format!("tool familia arbol {offer}"));
        assert!(ran.out.contains(years), "{offer}: {}{}", ran.out, ran.err);
        offers.push(offer.to_owned());
    }
    assert!(refusal.contains(&format!("«{}»", offers[0])), "{refusal}");
    offers
}

#[test]
fn each_namesake_is_offered_by_the_shortest_path_that_works() {
    let sandbox = Sandbox::new();
    for (path, born) in [
        ("d/-guion.ged", 1901),
        ("d/a/x/r.ged", 1902),
        ("d/b/x/r.ged", 1903),
        ("d/l'$ia/r.ged", 1904),
        ("d/mi ti\u{301}a/r.ged", 1905),
        ("d/otro.ged", 1906),
    ] {
        sandbox.write(path, gedcom(born));
    }
    let members = [("r.ged", &*gedcom(1907)), ("v/r.ged", &*gedcom(1908))];
    sandbox.write("d/z.zip", zip(&members));
    sandbox.ok("import d");
    let expected = [
        "d/-guion.ged:I1",
        "a/x/r.ged:I1",
        "b/x/r.ged:I1",
        r"'l'\''$ia/r.ged:I1'",
        "\"mi ti\u{301}a/r.ged:I1\"",
        "otro.ged:I1",
        "z.zip/r.ged:I1",
        "v/r.ged:I1",
    ];
    assert_eq!(offers(&sandbox, "Ana"), expected);
    assert_eq!(offers(&sandbox, "r.ged:I1").len(), 6);
    assert!(sandbox.ok("familia buscar Ana").contains("/b/x/r.ged"));
}

#[test]
fn after_a_file_an_id_goes_before_a_name() {
    let other = "0 @I2@ INDI\n1 NAME I1\n1 BIRT\n2 DATE 1950\n0 TRLR";
    let sandbox = Sandbox::with(&[("a.ged", &gedcom(1900).replace("0 TRLR", other))]);
    assert_eq!(offers(&sandbox, "I1"), ["a.ged:I1", "a.ged:I2"]);
}
