//! Who may be mated.

use super::columns::BookColumns;
use super::group::Member;
use super::messages::HerdNotice;
use super::selection::{Selection, read_standings};
use crate::answers::Result;
use crate::answers::family::messages::{FamilyError, FamilyNotice};
use crate::database::Snapshot;
use crate::family::{Graph, KnownShare, KnownShares, Sex, Standing};

/// Whom a question about matings chooses from.
#[derive(Clone, Copy)]
pub struct Breeders<'a> {
    /// The dead count only if its group names them.
    pub selection: &'a Selection,
    /// Those who have left the herd count too, as a bull whose semen is stored.
    pub with_gone: bool,
    /// What a male's known share must reach, even in a group.
    pub least_known: KnownShare,
}

/// The males that were left out.
#[derive(Debug)]
pub struct LeftOut {
    pub dead: usize,
    pub gone: usize,
    pub little_known: usize,
    pub least_known: KnownShare,
    /// The highest share among the little known.
    pub best_known: KnownShare,
}

fn is_male(member: &Member) -> bool {
    member.sex == Some(Sex::Male)
}

impl Breeders<'_> {
    /// The males and the females, in import order.
    pub(super) fn by_sex(self, graph: &Graph, snapshot: &mut Snapshot) -> Result<[Vec<Member>; 2]> {
        let mut members = self.selection.members(snapshot)?;
        let left_out = self.keep(&mut members, graph, snapshot)?;
        let [males, females]: [Vec<Member>; 2] = [Sex::Male, Sex::Female]
            .map(|sex| members.extract_if(.., |it| it.sex == Some(sex)).collect());
        let lacks_males =
            left_out.little_known > 0 || (left_out.dead + left_out.gone > 0 && !females.is_empty());
        if males.is_empty() && lacks_males {
            return Err(FamilyError::NoMaleLeft(left_out).into());
        }
        if let count @ 1.. = members.len() {
            snapshot.note(FamilyNotice::UnknownSex { count }.into());
        }
        Ok([males, females])
    }

    /// Takes out those who are not to be mated, with a notice.
    pub(super) fn keep(
        self,
        members: &mut Vec<Member>,
        graph: &Graph,
        snapshot: &mut Snapshot,
    ) -> Result<LeftOut> {
        let [dead, gone] = self.keep_present(members, snapshot)?;
        let is_castrated = |member: &mut Member| member.standing == Standing::Castrated;
        if let count @ 1.. = members.extract_if(.., is_castrated).count() {
            snapshot.note(HerdNotice::CastratedLeftOut { count }.into());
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
            dead,
            gone,
            little_known: little_known.len(),
            least_known: least,
            best_known,
        };
        if !little_known.is_empty() {
            let names = little_known.into_iter().map(|male| male.name).collect();
            snapshot.note(FamilyNotice::LittleKnown { names, least }.into());
        }
        Ok(left_out)
    }

    /// Returns how many males it takes out as dead, and how many as gone.
    fn keep_present(
        self,
        members: &mut Vec<Member>,
        snapshot: &mut Snapshot,
    ) -> Result<[usize; 2]> {
        if self.selection.only_living {
            return Ok([0; 2]);
        }
        let is_dead = |member: &mut Member| member.is_dead && self.selection.group.is_none();
        let dead: Vec<Member> = members.extract_if(.., is_dead).collect();
        if let count @ 1.. = dead.len() {
            snapshot.note(FamilyNotice::DeadLeftOut { count }.into());
        }
        let book = BookColumns::load(&snapshot.store)?;
        let columns = read_standings(snapshot, &book, members)?;
        let is_gone = |member: &mut Member| member.standing == Standing::Gone && !self.with_gone;
        let gone: Vec<Member> = members.extract_if(.., is_gone).collect();
        if let count @ 1.. = gone.len() {
            snapshot.note(HerdNotice::GoneLeftOut { count, columns }.into());
        }
        Ok([dead, gone].map(|out| out.into_iter().filter(is_male).count()))
    }
}
