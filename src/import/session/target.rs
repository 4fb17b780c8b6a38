//! One thing to import: a file, a member of an archive, or a sheet of a workbook.

use crate::import::inputs::{Input, Origin};
use crate::import::paths::stored_path;

#[derive(Clone)]
pub struct Target {
    /// As messages name it.
    pub shown: String,
    /// As it is stored; `None` for a pipe.
    pub path: Option<String>,
    pub bytes: Option<u64>,
    /// `false` for one that was found in a folder, an archive or a workbook.
    pub is_named: bool,
    /// The only one of its members that is wanted.
    pub part: Option<String>,
    pub form: Form,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Bytes,
    /// Its text is ours, and so is its separator if it has columns.
    Sheet {
        separator: Option<char>,
    },
}

impl Target {
    pub fn of(input: &Input) -> Target {
        let (path, bytes) = match &input.origin {
            Origin::File { canonical, bytes } => (Some(stored_path(canonical)), Some(*bytes)),
            Origin::Stream(_) => (None, None),
            Origin::BuiltIn(_) => (Some(input.shown.clone()), None),
        };
        Target {
            shown: input.shown.clone(),
            path,
            bytes,
            is_named: input.is_named,
            part: input.part.clone(),
            form: Form::Bytes,
        }
    }

    /// An archive with one file stands for that file.
    pub fn only_member(&self, name: &str) -> Target {
        Target {
            bytes: None,
            part: self.part.clone().filter(|part| part != name),
            ..self.clone()
        }
    }

    /// One with several stands for a folder. `None` if this member is not wanted.
    pub fn member(&self, name: &str) -> Option<Target> {
        let is_named = self.part.as_deref() == Some(name);
        let part = match self.part.as_deref().filter(|_| !is_named) {
            Some(part) => Some(part.strip_prefix(name)?.strip_prefix('/')?.to_owned()),
            None => None,
        };
        Some(Target {
            shown: format!("{}/{name}", self.shown),
            path: self.path.as_ref().map(|path| format!("{path}/{name}")),
            bytes: None,
            is_named,
            part,
            form: Form::Bytes,
        })
    }
}
