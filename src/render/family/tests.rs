use super::{surroundings_title, svg};
use crate::answers::family::{StoredPerson, card, references, surroundings};

#[test]
fn boxes_link_to_references_that_can_be_typed_back() {
    let database = crate::changes::examples().unwrap();
    let references = references(&database).unwrap().value;
    let url = |who: &StoredPerson| format!("/?p={}&\"", references.of(who));
    let link = r#"<a href="/?p=austrias.ged:A35&amp;&quot;">"#;

    let figure = surroundings(&database, "Carlos II", Default::default())
        .unwrap()
        .value;
    let drawn = svg(&surroundings_title(&figure), &figure, Some(&url));
    assert!(drawn.contains(link));
    assert_eq!(drawn.matches("</a>").count(), figure.people.len());
    for who in &figure.people {
        let found = card(&database, &references.of(who)).unwrap().value.found;
        assert_eq!(found.who.id, who.id);
    }
}
