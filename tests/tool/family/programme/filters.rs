use super::{farms, ids, pairs};
use crate::support::{Sandbox, assert_has};

#[test]
fn all_the_filters_must_hold() {
    let sandbox = farms();
    sandbox.write("g.txt", "T1\nT2\nT3\n");
    for (filters, expected) in [
        ("--vivos", "T1 T2 V1 V2 V3"),
        ("--nacidos 2011..2013", "T2 T3 V1"),
        ("--nacidos 2013..", "V1 V2"),
        ("--nacidos ..2010", "T1"),
        ("--nacidos 2012", "T3"),
        ("--donde GANADERIA=norte", "T1 T3 V1"),
        ("--donde 'ganadería = penon'", "V3"),
        ("--donde Ganadería!=Norte", "T2 V2 V3"),
        ("--donde Peso>900", "T2 T3"),
        ("--donde Peso>=900 --donde Peso<1.100", "T1 T2"),
        ("--donde Peso<480.6", "V1 V3"),
        ("--donde Peso=480.50", "V1"),
        ("--donde fecha_de_baja>2019", "T3"),
        ("--donde 'Fecha de baja=' --donde sexo=M", "T1 T2"),
        ("--donde Crotal=v2", "V2"),
        ("--donde padre=T1 --donde fuente=f.csv", "V1"),
        ("--grupo g.txt --vivos --donde ganaderia=norte", "T1"),
    ] {
        let ranked = sandbox.json(&format!("familia consanguinidad {filters}"));
        assert_eq!(ids(&ranked), expected, "{filters}");
    }
}

#[test]
fn every_command_of_a_group_takes_them() {
    let sandbox = farms();
    let ask = |command| {
        sandbox.json(&format!(
            "familia {command} --vivos --donde Ganadería=Norte"
        ))
    };
    assert_eq!(ask("resumen")["personas"], 2);
    assert_eq!(ids(&ask("coancestria")), "T1 V1");
    assert_eq!(ask("coancestria --matriz").as_array().unwrap().len(), 3);
    assert_eq!(ids(&ask("parejas V2")), "T1");
    assert_eq!(ids(&ask("contribuciones")["machos"]), "T1");
    assert_eq!(pairs(&ask("cruces")), "T1×V1");
}

#[test]
fn a_filter_that_can_not_work_says_why() {
    let sandbox = farms();
    sandbox.fails(
        "familia resumen --donde Finca=Sur",
        &["«Finca»", "«Ganadería», «Peso»"],
    );
    for (wrong, reason) in [
        ("--donde Norte", "una columna, un signo y un valor"),
        ("--donde Peso>mucho", "debe ir un número"),
        ("--nacidos 2012..2010", "posterior"),
        ("--nacidos ayer", "2010..2012"),
    ] {
        let ran = sandbox.run(&format!("familia resumen {wrong}"));
        assert_eq!(ran.status, Some(2), "{wrong}");
        assert_has(&ran.err, &[reason]);
    }
    for (filter, notice) in [
        (
            "--donde Ganadería=Oeste",
            "nadie tiene «Oeste» en «Ganadería», donde hay",
        ),
        ("--donde Ganadería>3", "6 celdas que no son números"),
        ("--nacidos 2010..", "1 individuo sin año de nacimiento"),
    ] {
        assert_has(
            &sandbox.run(&format!("familia resumen {filter}")).err,
            &[notice],
        );
    }
}

#[test]
fn a_book_says_in_many_ways_who_is_gone() {
    for (header, gone, present) in [
        (
            "F. baja",
            "3/2/2020|sí|43831|venta|01/01/01|31/12/1999",
            "|no|0|-|00/00/0000|NA|activo|00/01/1900|30/12/1899 0:00|9999-12-31",
        ),
        ("FechaBaja", "2020-02-03", ""),
        ("Causa de baja", "vejez|no gestante", "ninguna|sin baja"),
        ("Vivo", "no|N|0|FALSE|muerto", "sí|1|TRUE|?|"),
        ("¿Activa? (S/N)", "N", "S"),
        (
            "Estado",
            "Muerta|vendido|BAJA|sacrificada|no activo",
            "vivo|gestante|no vendido|en venta|",
        ),
        ("Status", "culled|sold", "alive"),
        ("Vendido", "sí|x|1", "no|0|"),
        ("Venta", "03/02/2020", "1500|no"),
        ("Producción baja", "", "sí"),
    ] {
        let gone = gone.split('|').filter(|cell| !cell.is_empty());
        let cells = gone
            .map(|it| ("G", it))
            .chain(present.split('|').map(|it| ("P", it)));
        let rows = cells
            .zip(1..)
            .map(|((kind, cell), n)| format!("{kind}{n};;;hembra;{cell}\n"));
        let book = format!(
            "id;padre;madre;sexo;{header}\nP;;;macho;\n{}",
            String::from_iter(rows)
        );
        let sandbox = Sandbox::with(&[("f.csv", &book)]);
        let living = ids(&sandbox.json("familia consanguinidad --vivos"));
        let count = present.split('|').count();
        assert_eq!(
            (living.matches('P').count(), living.contains('G')),
            (count + 1, false),
            "{header}: {living}"
        );
        let plan = pairs(&sandbox.json("familia cruces"));
        assert_eq!(
            (plan.matches('×').count(), plan.contains('G')),
            (count, false),
            "{header}: {plan}"
        );
    }
}

#[test]
fn one_that_left_is_not_mated_unless_asked_and_is_not_dead() {
    let sandbox = farms();
    sandbox.write("g.txt", "T1\nT3\nV1\n");
    assert_eq!(sandbox.json("familia ficha T3")["fallecido"], false);
    assert_eq!(sandbox.json("familia resumen")["personas"], 6);
    assert_eq!(ids(&sandbox.json("familia parejas V1")), "T1 T2");
    assert_eq!(
        pairs(&sandbox.json("familia cruces --grupo g.txt")),
        "T1×V1"
    );
    assert_eq!(
        pairs(&sandbox.json("familia cruces --grupo g.txt --con-bajas")),
        "T3×V1"
    );
    assert_has(
        &sandbox.run("familia cruces").err,
        &["1 animal dado de baja, según «Fecha de baja»"],
    );

    let steer = "id,padre,madre,sexo,estado\nA,,,macho,castrado\nB,,,macho,\nC,B,,hembra,\n";
    let sandbox = Sandbox::with(&[("f.csv", steer)]);
    assert_eq!(sandbox.json("familia resumen --vivos")["personas"], 3);
    assert_eq!(pairs(&sandbox.json("familia cruces --vivos")), "B×C");
}

#[test]
fn a_book_from_an_earlier_release_asks_to_be_imported_again() {
    let sandbox = farms();
    let as_released = "DELETE FROM person_details;
                       UPDATE sources SET reader = 2, layout = replace(layout, '\"dato\"', '\"x\"')";
    sandbox.database().execute_batch(as_released).unwrap();
    for command in [
        "resumen --vivos",
        "cruces",
        "resumen --donde Peso>1",
        "ficha V1",
    ] {
        let ran = sandbox.run(&format!("familia {command}"));
        assert_has(
            &ran.err,
            &[
                "f.csv se importó con una versión anterior",
                "impórtelo de nuevo",
            ],
        );
    }
    sandbox.ok("import f.csv");
    assert_eq!(sandbox.json("familia resumen --vivos")["personas"], 5);
    assert_eq!(sandbox.run("familia resumen --vivos").err, "");
}

#[test]
fn a_shortened_header_gives_the_births() {
    for (header, expected) in [
        ("F. nacimiento", "A"),
        ("F. de nac.", "A"),
        ("FEC_NACIMIENTO", "A"),
        ("FechaNac", "A"),
        ("Año nac.", "A"),
        ("Nac.", ""),
    ] {
        let book = format!("id;padre;madre;{header}\nA;B;C;03/04/2010\n");
        let sandbox = Sandbox::with(&[("f.csv", &book)]);
        let born = sandbox.json("familia consanguinidad --nacidos 2010");
        assert_eq!(ids(&born), expected, "{header}");
    }
}

#[test]
fn births_that_can_not_be_read_are_named() {
    let book = "id;padre;madre;nacimiento\nA;;;3/4/10\nB;;;15-ene-11\nC;A;B;2015\nD;;;?\nE;;;\n";
    let sandbox = Sandbox::with(&[("f.csv", book)]);
    for command in [
        "resumen",
        "resumen --nacidos 2015",
        "consanguinidad --nacidos 2015",
    ] {
        let notices = sandbox.run(&format!("familia {command}")).err;
        let notice = "nacimiento de 2 individuos, como «3/4/10»";
        assert_eq!(notices.matches(notice).count(), 1, "{notices}");
    }
}
