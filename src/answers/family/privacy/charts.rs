//! Hiding people in a chart, before it is drawn.

use compact_str::CompactString;
use foldhash::HashSet;

use super::Privacy;
use super::restrictions::couple;
use crate::answers::family::{FamilyTree, Figure, Partner, TreeChart};
use crate::family::{Couple, Direction, Edge, PersonId};

impl Privacy<'_> {
    /// The tree must come of [`Privacy::graph`], and its partners of [`Privacy::unions`].
    pub(in crate::answers::family) fn hide_in_tree(&self, tree: &mut FamilyTree) {
        // The id of the latest entry at each depth, which is the one that the next hangs from.
        let mut latest: Vec<CompactString> = Vec::new();
        for entry in &mut tree.entries {
            self.hide(&mut entry.who);
            self.hide_partners(&mut entry.partners);
            latest.truncate(entry.depth);
            entry.above = latest.last().cloned();
            latest.push(entry.who.person.xref.clone());
        }
        if !self.restrictions.links.is_empty() {
            let drawn: HashSet<PersonId> = tree.entries.iter().map(|entry| entry.who.id).collect();
            let near_end = usize::from(tree.direction == Direction::Ancestors);
            self.noting(
                self.restrictions
                    .links
                    .iter()
                    .any(|link| drawn.contains(&link[near_end])),
            );
        }
        tree.root_name = tree.entries[0].who.person.name.clone();
        match &mut tree.chart {
            Some(TreeChart::Svg(figure) | TreeChart::Dot(figure)) => {
                self.hide_in_figure(figure);
            }
            Some(TreeChart::FanSvg(wedges) | TreeChart::FanPdf(wedges)) => {
                for wedge in wedges {
                    self.hide(&mut wedge.who);
                    self.hide_partners(&mut wedge.partners);
                }
            }
            Some(TreeChart::Pdf) | None => {}
        }
    }

    fn hide_partners(&self, partners: &mut [Partner]) {
        for partner in partners {
            self.hide(&mut partner.who);
        }
    }

    /// Returns whether it has lost the lines of a restricted family.
    pub(in crate::answers::family) fn hide_in_figure(&self, figure: &mut Figure) -> bool {
        figure.people.iter_mut().for_each(|who| self.hide(who));
        let id = |place: u32| figure.people[place as usize].id;
        let is_cut = |edge: &mut Edge| self.hides_link(id(edge.parent), id(edge.child));
        let is_parted = |it: &mut Couple| {
            self.restrictions
                .couples
                .contains(&couple(it.partners.map(id)))
        };
        let cut = figure.chart.edges.extract_if(.., is_cut).count();
        let parted = figure.chart.couples.extract_if(.., is_parted).count();
        self.noting(cut + parted > 0)
    }
}
