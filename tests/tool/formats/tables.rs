//! A table is read when its layout is known, and refused with the commands that would read it otherwise.

use serde_json::json;

use crate::support::{Sandbox, assert_has, column};

const FAMILY: [&str; 4] = ["A>C", "A>D", "B>C", "C>D"];

fn with(table: &str) -> Sandbox {
    Sandbox::with(&[("t", table)])
}

#[test]
fn one_family_in_every_usual_layout() {
    for table in [
        "Ind,Par1,Par2\nA,0,0\nB,0,0\nC,A,B\nD,A,C\n",
        "Nº animal;Nº del padre;Nº de la madre;Peso\nA;#N/D;#¡REF!;3\nB;-1;-1;4\nC;A;B;2\nD;A;C;3\n",
        "Accession\tFemale_Parent\tMale_Parent\nC\tB\tA\nD\tC\tA\n",
        "Eläin,Isä,Emä\nA,0,0\nB,0,0\nC,A,B\nD,A,C\n",
        "Individu;Mère;Père\nA;;\nB;;\nC;B;A\nD;C;A\n",
        "id,Vater,madre\nA,0,0\nB,0,0\nC,A,B\nD,A,C\n",
        "padre,madre,hijo\nA,B,C\nA,C,D\n",
        "A  0 0\nB 0   0\nC A B\nD\tA C\n",
        "id sire dam\n1 A NA NA\n2 B NA NA\n3 C A B\n4 D A C\n",
        "\"\",\"id\",\"dam\",\"sire\"\n\"1\",\"C\",\"B\",\"A\"\n\"2\",\"D\",\"C\",\"A\"\n",
        "F1 A 0 0 1 -9\nF1 B 0 0 2 -9\nF1 C A B 2 -9\nF1 D A C 1 -9\n",
        "F1 A 0 0 1 1 G T\nF1 B 0 0 2 1 G G\nF1 C A B 2 2 T T\nF1 D A C 1 1 G T\n",
        "#FID\tIID\tPAT\tMAT\tSEX\nF\tC\tA\tB\t2\nF\tD\tA\tC\t1\n",
        "hijo,padre\nC,A\nC,B\nD,A\nD,C\n",
        "A,C\nB,C\npadre,hijo\nA,D\nC,D\n",
        "Rebaño\nA,,\nB,,\nC,A,B\nD,A,C\n",
    ] {
        let sandbox = with(table);
        assert_eq!(sandbox.links(), FAMILY, "{table}");
        assert_eq!(sandbox.json("estado")["personas"], 4, "{table}");
        assert_eq!(sandbox.json("rechazos"), json!([]), "{table}");
    }
}

#[test]
fn one_glossary_in_every_usual_layout() {
    for table in [
        "río = Agua que corre, dulce\nsol = Astro del día\n",
        "1;río;Agua que corre, dulce\n2;sol;Astro del día\n",
        "Front\tBack\nrío\tAgua que corre, dulce\nsol\tAstro del día\n",
        "Agua que corre, dulce|río\nAstro del día|sol\n",
        "sep=;\nrío;Agua que corre, dulce\nsol;Astro del día\n",
        "#separator:tab\n#html:false\n#deck column:1\n#tags column:4\n\
         Clase\trío\tAgua que corre, dulce\ttema1\nClase\tsol\tAstro del día\t\n",
        "#separator:Semicolon\n#html:true\n\
         <b>río</b>;\"Agua&nbsp;que<br>corre, <i>dulce</i>\"\nsol[sound:s.mp3];<div>Astro del día</div>\n",
    ] {
        let entries = with(table).sql("SELECT word || '/' || clue FROM words");
        assert_eq!(
            entries,
            ["río/Agua que corre, dulce", "sol/Astro del día"],
            "{table}"
        );
    }
}

#[test]
fn phrases_need_no_author() {
    for table in [
        "tema,frase\nprisa,\"Más vale tarde, dicen\"\ncampo,Quien siembra recoge\n",
        "frase\nMás vale tarde, dicen\nQuien siembra recoge\n",
        "«Más vale tarde, dicen»\n«Quien siembra recoge»\n",
        "Más vale tarde, dicen|Anónimo\nQuien siembra recoge|Refrán\n",
    ] {
        let phrases = with(table).sql("SELECT phrase FROM phrases");
        assert_eq!(
            phrases,
            ["Más vale tarde, dicen", "Quien siembra recoge"],
            "{table}"
        );
    }
}

#[test]
fn other_peoples_tables_are_refused_with_their_rows_and_a_command() {
    for table in [
        "leche,2\npan,1\nhuevos,12\n",
        "leche,dos litros\npan,una barra\n",
        "Producto;Cantidad;Precio\nLeche entera;2;1,10\nPan de molde;1;0,80\n",
        "Frutas,Manzana\nFrutas,Pera\nLácteos,Leche\n",
        "Nombre,Nota1,Nota2\nAna,7,8\nLuis,5,6\nEva,9,9\n",
        "1,7,8\n2,5,6\n3,9,9\n4,1,2\n5,3,3\n6,2,1\n7,4,4\n",
        "España,Madrid\nFrancia,París\n",
        "Ana,Beto,1\nBeto,Ciro,0\nCiro,Ana,1\n",
        "columnas|autor\n1,3|la tradición popular\n",
        // Any two of its last three columns could be the parents.
        "A,0,0,0\nB,0,0,0\nC,A,B,0\nD,A,C,A\n",
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("t", table);
        sandbox.fails(
            "import t",
            &["línea 1:  1 «", "\n  tool import t --columnas "],
        );
        assert_eq!(sandbox.file_names(), ["t"]);
    }
}

#[cfg(unix)]
#[test]
fn every_suggested_command_works_as_typed() {
    let sandbox = Sandbox::new();
    sandbox.write("mi $lista.csv", "gato,felino\nperro,can\n");
    let refusal = sandbox.run("import 'mi $lista.csv' --db 'la base'").err;
    let mut kinds = Vec::new();
    for command in refusal
        .lines()
        .filter(|line| line.starts_with("  tool import"))
    {
        let ran = sandbox.shell(command);
        assert_eq!(ran.status, Some(0), "{command}: {}", ran.err);
        kinds.push(sandbox.json("estado --db 'la base'")["fuentes"][0]["tipo"].take());
    }
    assert_eq!(kinds, ["parentesco", "parentesco", "palabras", "frases"]);
}

#[test]
fn what_is_assumed_is_said() {
    for (table, said) in [
        ("Ana,Beto\nBeto,Ciro\n", "--columnas hijo=1,progenitor=2"),
        (
            "Ana,Ciro\nBeto,Ciro\nAna,Eva\nBeto,Eva\n",
            "--columnas hijo=1,progenitor=2",
        ),
        (
            "Pienso, luego existo;Descartes\n",
            "--columnas definicion=1,palabra=2",
        ),
        (
            "id,Toro,madre\nA,T1,0\nB,T1,A\n",
            "--columnas id=1,padre=2,madre=3",
        ),
        (
            "Voz|Qué es\ncasa|Donde se vive\nmesa|Tiene patas\n",
            "línea 1: «Voz Qué es»",
        ),
        ("Tema 1\ncasa|Donde se vive\nmesa|Tiene patas\n", "título"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("t", table);
        let ran = sandbox.run("import t");
        assert_eq!(ran.status, Some(0), "{table}");
        assert_has(&ran.err, &[said]);
    }
}

#[test]
fn every_row_is_a_record_the_header_or_counted() {
    let sandbox = Sandbox::new();
    let table = "Rebaño\n# de 2020\nid,lote,padre,madre\nA,1,0,0\n---\n\
                 id,lote,padre,madre\nB,1,A,0\n,2,A,0\nTotal,3,,\n";
    sandbox.write("t", table);
    let report = sandbox.json("import t")["fuentes"][0].take();
    assert_eq!(
        [&report["filas"], &report["omitidas"], &report["rechazadas"]],
        [2, 4, 2]
    );
    assert_eq!(
        column(&report["columnas"], "papel"),
        json!(["id", null, "padre", "madre"])
    );
    let text = sandbox.ok("import t --db otra");
    assert_has(
        &text,
        &["padre = 3 «padre»", "Otros datos: 2 «lote»", "4 filas"],
    );
}

#[test]
fn ids_that_a_spreadsheet_rounded_are_rejected() {
    let sandbox = with("id;padre;madre\nA;0;0\nB;7,24E+14;A\nC;7,24E+14;0\n");
    assert_eq!(sandbox.column("rechazos", "linea"), json!([3, 4]));
    assert_has(&sandbox.ok("rechazos"), &["redondeado"]);
}

#[test]
fn two_tables_in_one_file_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "t",
        "padre,hijo\nAna,Beto\npalabra,definición\nsol,Astro del día\n",
    );
    sandbox.fails("import t", &["línea 3", "otra tabla"]);
}

#[test]
fn ids_that_restart_in_each_family_are_not_merged() {
    let sandbox = with("FID,IID,PAT,MAT\n1,1,0,0\n1,2,1,0\n2,1,0,0\n2,2,1,0\n");
    assert_eq!(sandbox.links(), ["1_1>1_2", "2_1>2_2"]);
}

#[test]
fn a_column_may_say_that_a_link_is_adoptive() {
    for table in [
        "padre,hijo,tipo\nAna,Beto,biológico\nAna,Ciro,Adoptivo\n",
        "padre,hijo,notas\nAna,Beto,\nAna,Ciro,adoptado\n",
        "id,padre,madre,¿Adoptado?\nBeto,,Ana,no\nCiro,,Ana,sí\n",
    ] {
        let kinds = with(table).sql("SELECT kind FROM named_links ORDER BY child");
        assert_eq!(kinds, ["birth", "adoption"], "{table}");
    }
}

#[test]
fn selfing_gives_a_half_and_then_three_quarters() {
    let sandbox = with("id,padre,madre\nS0,0,0\nS1,S0,S0\nS2,S1,S1\n");
    let inbreeding = sandbox.column("familia consanguinidad --limite 2", "consanguinidad");
    assert_eq!(inbreeding, json!([0.75, 0.5]));
}

#[test]
fn a_row_fuller_than_the_rest_is_understood() {
    let sandbox = with("casa|Donde se vive\nmesa|Tiene patas\nperro|pe-rro|Ladra\n");
    assert_eq!(
        sandbox.sql("SELECT clue FROM words"),
        ["Donde se vive", "Tiene patas", "Ladra"]
    );
}

#[test]
fn tags_tell_namesakes_apart_whatever_their_headers() {
    let rows = "1,Toro,,,,\n2,Luna,,,,\n3,Luna,,,,\n4,Sol,1,Toro,2,Luna\n5,Mar,1,Toro,3,Luna\n\
                6,Río,4,Sol,5,Mar\n";
    for header in [
        "Crotal,Nombre,Crotal padre,Nombre padre,Crotal madre,Nombre madre",
        "Chip,Nombre,Chip del padre,Padre,Chip de la madre,Madre",
        "Tag,Name,Sire Tag,Sire,Dam Tag,Dam",
    ] {
        let sandbox = with(&format!("{header}\n{rows}"));
        let inbreeding = sandbox.column("familia consanguinidad Río", "consanguinidad");
        assert_eq!(inbreeding, json!([0.125]), "{header}");
    }
}

#[test]
fn a_parent_that_may_be_a_slip_is_named() {
    for (rows, warning) in [
        ("001,,\n002,,\n003,1,2\n", "«001» y «1» cuentan como dos"),
        (
            "A,,\nB,,\nC,Forastero,A\nD,Forastero,B\n",
            "«Forastero» no tiene fila",
        ),
    ] {
        let ran = Sandbox::new().feed("import -", format!("id,padre,madre\n{rows}"));
        assert_has(&ran.err, &[warning]);
    }
    assert_eq!(with("id,padre,madre\nC,Sin datos,A\n").links(), ["A>C"]);
}

#[test]
fn counts_are_no_pedigree_and_spaces_in_names_move_no_column() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "t",
        "camada,cachorros,vivos\n1,4,3\n2,5,5\n3,6,4\n4,7,6\n5,8,7\n6,9,8\n",
    );
    sandbox.fails("import t", &["--columnas"]);
    let sandbox =
        with("animal sire dam\nBig Ben 0 0\nSol Big Ben Luna\nMar Big Ben Luna\nX 0 Luna\n");
    assert_eq!(sandbox.links(), ["Luna>X"]);
    assert_eq!(sandbox.column("rechazos", "linea"), json!([2, 3, 4]));
}
