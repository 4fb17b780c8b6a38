//! What archives and workbooks share: each member is taken as a file of its own.

use anyhow::Result;

use super::outcome::Warning;
use super::state::Session;
use super::target::Target;

/// An error quotes why so many members gave nothing.
const MOST_REASONS: usize = 5;

impl Session<'_> {
    /// `take` gets each wanted member's target, its name, and what came with that name.
    pub(super) fn take_members<M>(
        &mut self,
        whole: &Target,
        members: Vec<(String, M)>,
        is_alone: bool,
        mut take: impl FnMut(&mut Self, Target, &str, M) -> Result<()>,
    ) -> Result<()> {
        let taken_before = self.taken.len();
        let warnings_before = self.warnings.len();
        for (name, member) in members {
            let target = if is_alone {
                Some(whole.only_member(&name))
            } else {
                whole.member(&name)
            };
            if let Some(target) = target {
                take(self, target, &name, member)?;
            }
        }
        if is_alone || whole.part.is_some() || self.taken.len() > taken_before {
            return Ok(());
        }

        let mut why = "no contiene nada de un tipo conocido".to_owned();
        // A call that fails shows no warnings, so the error has to carry them.
        if whole.is_named {
            for warning in self.warnings[warnings_before..].iter().take(MOST_REASONS) {
                if let Warning::PassedOver { file, reason, .. } = warning {
                    why += &format!("\n{file}: {reason}");
                }
            }
        }
        self.pass_over(whole, &why)
    }
}
