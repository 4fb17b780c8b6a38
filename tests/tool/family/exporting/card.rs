//! A card's events, notes and sources.

use serde_json::json;

use super::{LUIS, assert_lacks, file, file_7};
use crate::support::{Sandbox, assert_has, column};

#[test]
fn a_card_has_the_events_notes_and_sources_of_the_person_and_of_their_couples() {
    let sandbox = Sandbox::with(&[("a.ged", &file(LUIS))]);
    assert_has(
        &sandbox.ok("familia ficha I1"),
        &[
            "Sucesos y datos\n- Ocupación: Herrero, en Teruel\n- _APODO: El Largo\n",
            "Notas\n- Volvió de Cuba\n  en el año del cometa\n- Llovía (boda con Ana Gil)\n",
            "Fuentes\n- Libro de bautismos, Parroquia de San Pedro; Folio 12 (nacimiento)\n",
        ],
    );
    let card = sandbox.json("familia ficha I1");
    assert_eq!(
        column(&card["sucesos"], "etiqueta"),
        json!(["BIRT", "DEAT", "OCCU", "_APODO"])
    );
    assert_eq!(card["sucesos"][2]["valor"], "Herrero");
    assert_eq!(
        card["notas"],
        json!([{"texto": "Volvió de Cuba\nen el año del cometa", "reservado": false}])
    );
    assert_eq!(card["familias"][0]["sucesos"][0]["fecha"], "1925");
    // Only the family's record says that she is in it.
    assert_has(
        &sandbox.ok("familia ficha I3"),
        &["Llovía (boda con Luis Paz Rey)"],
    );
}

#[test]
fn a_joined_person_has_both_sides_of_a_conflict() {
    let other = file(
        "0 @I1@ INDI|1 NAME Luís /Paz/|1 BIRT|2 DATE 1900|1 DEAT|2 DATE 4 JUL 1975|1 OCCU Herrero|2 PLAC Teruel
         1 RESI|2 PLAC Soria|1 SOUR Lo contaba su nieta|0 @I3@ INDI|1 NAME Ana /Gil/
         0 @F1@ FAM|1 HUSB @I1@|1 WIFE @I3@|1 MARR|2 DATE 1927",
    );
    let sandbox = Sandbox::with(&[("a.ged", &file(LUIS)), ("b.ged", &other)]);
    let warning = sandbox.run("familia unir a.ged:I1 b.ged:I1").err;
    assert_has(&warning, &["fecha de defunción: «1950» y «4 JUL 1975»"]);
    assert_lacks(&warning, &["nacimiento"]);
    assert_has(
        &sandbox.run("familia unir a.ged:I3 b.ged:I3").err,
        &["fecha de boda: «1925» y «1927»"],
    );

    let text = sandbox.ok("familia ficha a.ged:I1");
    let both = [
        "Otro nombre: Luís Paz",
        "Defunción: 4 JUL 1975 (según b.ged)",
        "en Soria",
        "Lo contaba",
        "Cuba",
    ];
    assert_has(&text, &both);
    assert_eq!(text.matches("Herrero").count(), 1);
    assert_eq!(
        sandbox.json("familia ficha b.ged:I1")["discrepancias"],
        json!([
            {"dato": "fecha de defunción", "valores": ["1950", "4 JUL 1975"]},
            {"dato": "fecha de boda", "valores": ["1925", "1927"]},
        ])
    );
    // A correction ends the conflict.
    sandbox.ok("familia corregir a.ged:I1 --defuncion 1951");
    assert_lacks(&sandbox.ok("familia ficha a.ged:I1"), &["1950", "1975"]);
}

#[test]
fn a_note_is_shown_as_its_writer_saw_it() {
    let html = file("0 @I1@ INDI|1 NOTE <p>D&apos;Ors: 1 < 2</p><p><b>Fin</b> a@@b.es</p>");
    let seven = file_7(
        "0 @I2@ INDI|1 NOTE @@uno|2 CONT dos@@tres|1 EVEN Riada|2 TYPE Desastre|2 RESN PRIVACY",
    );
    let sandbox = Sandbox::with(&[("a.ged", &html), ("b.ged", &seven)]);
    let note = |id| sandbox.json(&format!("familia ficha {id}"))["notas"][0]["texto"].take();
    assert_eq!(note("I1"), "D'Ors: 1 < 2\nFin a@b.es");
    assert_eq!(note("I2"), "@uno\ndos@@tres");
    assert_has(
        &sandbox.ok("familia ficha I2"),
        &["- Desastre: Riada [reservado]"],
    );
}
