use crate::family::details::Details;
use crate::family::person::Person;

/// The events that the database has columns for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Vital {
    Birth,
    Baptism,
    Death,
    Burial,
}

impl Vital {
    pub const ALL: [Vital; 4] = [Vital::Birth, Vital::Baptism, Vital::Death, Vital::Burial];

    pub fn name(self) -> &'static str {
        match self {
            Vital::Birth => "nacimiento",
            Vital::Baptism => "bautismo",
            Vital::Death => "defunción",
            Vital::Burial => "entierro",
        }
    }

    /// Those of GEDCOM, the usual one first.
    pub fn tags(self) -> &'static [&'static str] {
        match self {
            Vital::Birth => &["BIRT"],
            Vital::Baptism => &["CHR", "BAPM"],
            Vital::Death => &["DEAT"],
            Vital::Burial => &["BURI"],
        }
    }

    /// Takes its date and its place from a person.
    pub fn forget(self, person: &mut Person) {
        let details = person.details.get_or_insert_default();
        let (date, place) = match self {
            Vital::Birth => (&mut person.born, &mut details.birth_place),
            Vital::Baptism => {
                if details.is_born_by_baptism {
                    person.born.clear();
                }
                (&mut details.baptized, &mut details.baptism_place)
            }
            Vital::Death => (&mut person.died, &mut details.death_place),
            Vital::Burial => (&mut details.buried, &mut details.burial_place),
        };
        date.clear();
        place.clear();
    }

    /// Each is empty if it is unknown.
    pub fn date_and_place(self, person: &Person) -> [&str; 2] {
        let detail = |of: fn(&Details) -> &str| person.details.as_deref().map_or("", of);
        match self {
            Vital::Birth if person.is_born_by_baptism() => ["", detail(|it| &it.birth_place)],
            Vital::Birth => [&person.born, detail(|it| &it.birth_place)],
            Vital::Baptism => [person.baptized(), detail(|it| &it.baptism_place)],
            Vital::Death => [&person.died, detail(|it| &it.death_place)],
            Vital::Burial => [person.buried(), detail(|it| &it.burial_place)],
        }
    }
}
