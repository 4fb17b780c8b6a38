//! Herd books that give each animal, and each parent, both a tag and a name.

use foldhash::HashMap;

use super::codes::{is_unknown, plain_id};
use super::layout::Roles;
use super::role::Role;
use super::rows::Row;
use super::sample::Sample;
use crate::text::name_words;

/// Real books have a few slips.
const LEAST_AGREEMENT: f64 = 0.9;
/// The words of a header such as `Nº de registro`, without case or accents.
const TAG_WORDS: &str = "n no nr num numero number de del id reg registro registration tag ear \
                         eartag chip microchip tatuaje tattoo anilla ring arete caravana crotal \
                         identificacion genealogico oficial studbook herdbook";

/// Whether a header that names no role is that of the animals' own numbers.
pub fn heads_tags(header: &str) -> bool {
    let words = name_words(&header.replace('º', " "));
    let is_tag_word = |word: &String| TAG_WORDS.split(' ').any(|known| known == word);
    !words.is_empty() && words.iter().all(is_tag_word)
}

/// Two animals may share a name. So where other columns say just what the names do, by a value
/// that each animal has for itself, those count, whatever their headers.
pub fn prefer_tags(roles: &mut Roles, header: &Row, body: Sample) {
    let role_at = |column| Role::of_header(header.cell(column));
    let Some(names) = roles
        .person_column()
        .filter(|&it| role_at(it) == Some(Role::Name))
    else {
        return;
    };
    let parents = Role::PARENTS.map(|role| Some((role, roles.column(role)?)));
    let columns = || 0..header.cells.len();
    // Any column might be all different by chance, so one that is not called an id needs namesakes.
    let may_be_tags = |&column: &usize| {
        role_at(column) == Some(Role::Id) || (body.repeats(names) > 0 && body.repeats(column) == 0)
    };
    let by_tags = |tags: usize| {
        let named = body
            .rows
            .iter()
            .map(|row| (plain_id(row.cell(tags)), row.cell(names)));
        let name_of: HashMap<&str, &str> = named.collect();
        let mut found = vec![(Role::Name, names), (Role::Id, tags)];
        for (role, by_name) in parents.into_iter().flatten() {
            let mut others = columns().filter(|&column| roles.at(column).is_none());
            let by_tag = others.find(|&by_tag| agree(body, by_tag, by_name, &name_of))?;
            found.push((role, by_tag));
        }
        Some(found)
    };
    let found = columns().filter(may_be_tags).find_map(by_tags);
    for (role, column) in found.unwrap_or_default() {
        roles.set(role, column);
    }
}

/// Whether two columns give the same parents.
fn agree(body: Sample, by_tag: usize, by_name: usize, name_of: &HashMap<&str, &str>) -> bool {
    let listed = |row: &Row| name_of.get(plain_id(row.cell(by_tag))).copied();
    let is_borne_out = |row: &Row| listed(row) == Some(row.cell(by_name));
    let is_at_odds = |row: &Row| match listed(row) {
        _ if is_unknown(row.cell(by_name)) => false,
        Some(name) => name != row.cell(by_name),
        None => is_unknown(row.cell(by_tag)),
    };
    let (borne_out, at_odds) = (body.share(is_borne_out), body.share(is_at_odds));
    borne_out > 0.0 && borne_out >= LEAST_AGREEMENT * (borne_out + at_odds)
}
