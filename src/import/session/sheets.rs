//! Going through a workbook.

use std::io::Read;

use anyhow::Result;

use super::state::Session;
use super::target::{Form, Target};
use crate::formats::bytes::unpack::Meter;
use crate::formats::notes::Unusable;
use crate::formats::workbook::{self, Sheet};

impl Session<'_> {
    pub(super) fn take_workbook(
        &mut self,
        target: &Target,
        mut file: impl Read,
        meter: &Meter,
    ) -> Result<()> {
        let bytes =
            workbook::read(&mut file).map_err(|error| error.context(target.shown.clone()))?;
        if !workbook::may_be_one(&bytes) {
            // Programs often give a workbook's extension to plain text.
            return self.take(target, bytes.as_slice().chain(file), meter);
        }
        let sheets = match workbook::sheets(&bytes).map_err(anyhow::Error::downcast) {
            Ok(sheets) => sheets,
            Err(Ok(Unusable(reason))) => return self.pass_over(target, &reason),
            Err(Err(error)) => return Err(error.context(target.shown.clone())),
        };
        let is_alone = sheets.len() == 1;
        self.take_members(
            target,
            sheets,
            is_alone,
            |session, target, _, sheet: Sheet| {
                if sheet.is_hidden && !target.is_named {
                    let reason = "es una hoja oculta; si la quiere, impórtela con esa ruta";
                    return session.pass_over(&target, reason);
                }
                let separator = sheet.has_columns.then_some(workbook::SEPARATOR);
                let target = Target {
                    form: Form::Sheet { separator },
                    ..target
                };
                session.take(&target, sheet.text.as_slice(), meter)
            },
        )
    }
}
