//! Who may be mated.

use super::group::{Group, Member};
use crate::answers::family::messages::FamilyNotice;
use crate::database::Snapshot;
use crate::family::{Graph, KnownShare, KnownShares, Sex};

/// Whom a question about matings chooses from.
#[derive(Clone, Copy)]
pub struct Breeders<'a> {
    /// Without one, all who are not dead.
    pub group: Option<&'a Group>,
    /// What a male's known share must reach, even in a group.
    pub least_known: KnownShare,
}

/// The males that were left out.
#[derive(Debug)]
pub struct LeftOut {
    pub dead: usize,
    pub little_known: usize,
    pub least_known: KnownShare,
    /// The highest share among the little known.
    pub best_known: KnownShare,
}

impl Breeders<'_> {
    /// Takes out those who are not to be mated, with a notice.
    pub(super) fn keep(
        self,
        members: &mut Vec<Member>,
        graph: &Graph,
        snapshot: &mut Snapshot,
    ) -> LeftOut {
        let is_male = |member: &Member| member.sex == Some(Sex::Male);
        let is_gone = |member: &mut Member| member.is_dead && self.group.is_none();
        let dead: Vec<Member> = members.extract_if(.., is_gone).collect();
        if let count @ 1.. = dead.len() {
            snapshot.note(FamilyNotice::DeadLeftOut { count }.into());
        }

        let shares = KnownShares::new(graph);
        let least = self.least_known;
        let falls_short = |member: &mut Member| is_male(member) && shares.of(member.id) < least;
        let little_known: Vec<Member> = members.extract_if(.., falls_short).collect();
        let best_known = little_known
            .iter()
            .map(|male| shares.of(male.id))
            .fold(KnownShare::NONE, |a, b| if a < b { b } else { a });
        let left_out = LeftOut {
            dead: dead.iter().filter(|member| is_male(member)).count(),
            little_known: little_known.len(),
            least_known: least,
            best_known,
        };
        if !little_known.is_empty() {
            let names = little_known.into_iter().map(|male| male.name).collect();
            snapshot.note(FamilyNotice::LittleKnown { names, least }.into());
        }
        left_out
    }
}
