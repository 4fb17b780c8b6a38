//! The files that one writer makes of one table.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use parquet::basic::{Compression, ZstdLevel};
use parquet::errors::ParquetError;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;

use super::columns::{RowGroup, schema};
use crate::tabular::{Cell, Table};

const ROW_GROUP_BYTES: usize = 16 << 20;
/// A file's index of row groups is held until it closes, so memory is flat only if files end.
const GROUPS_A_FILE: usize = 256;
const PREFIX: &str = "part-";
const UNFINISHED: &str = "tmp";
const FINISHED: &str = "parquet";
/// Nearly every value is another, so a dictionary of them would only be thrown away.
const UNREPEATED_COLUMNS: [&str; 3] = ["board", "moves", "tags"];

pub struct Parts {
    table: &'static Table,
    folder: PathBuf,
    writer: usize,
    files: usize,
    file: Option<SerializedFileWriter<File>>,
    rows: RowGroup,
}

impl Parts {
    /// Writers of the same table have different numbers.
    pub fn new(export: &Path, table: &'static Table, writer: usize) -> Result<Parts> {
        let folder = export.join(table.name);
        fs::create_dir_all(&folder)?;
        Ok(Parts {
            table,
            folder,
            writer,
            files: 0,
            file: None,
            rows: RowGroup::new(table),
        })
    }

    pub fn add(&mut self, cells: &[Cell]) -> Result<()> {
        self.rows.add(cells);
        if self.rows.bytes() >= ROW_GROUP_BYTES {
            self.write_rows().map_err(system_error)?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        if !self.rows.is_empty() {
            self.write_rows().map_err(system_error)?;
        }
        self.close().map_err(system_error)
    }

    /// A table with no file would have no schema either, and could not be read.
    pub fn finish_even_if_empty(mut self) -> Result<()> {
        if self.files == 0 {
            self.file = Some(self.create().map_err(system_error)?);
        }
        self.finish()
    }

    fn write_rows(&mut self) -> Result<(), ParquetError> {
        let file = match self.file.take() {
            Some(file) => file,
            None => self.create()?,
        };
        let file = self.file.insert(file);
        self.rows.write(file)?;
        if file.flushed_row_groups().len() == GROUPS_A_FILE {
            self.close()?;
        }
        Ok(())
    }

    fn create(&mut self) -> Result<SerializedFileWriter<File>, ParquetError> {
        let name = format!("{PREFIX}{:03}-{:05}.{UNFINISHED}", self.writer, self.files);
        self.files += 1;
        let mut properties = WriterProperties::builder()
            .set_compression(Compression::ZSTD(ZstdLevel::default()))
            .set_statistics_enabled(EnabledStatistics::Chunk);
        for column in UNREPEATED_COLUMNS {
            properties = properties
                .set_column_dictionary_enabled(column.into(), false)
                .set_column_statistics_enabled(column.into(), EnabledStatistics::None);
        }
        let file = File::create(self.folder.join(name))?;
        SerializedFileWriter::new(file, schema(self.table)?, Arc::new(properties.build()))
    }

    fn close(&mut self) -> Result<(), ParquetError> {
        if let Some(file) = self.file.take() {
            file.into_inner()?.sync_all()?;
        }
        Ok(())
    }
}

/// Gives the files of a whole export their final names.
pub fn publish(export: &Path) -> io::Result<()> {
    for table in fs::read_dir(export)? {
        let parts: io::Result<Vec<_>> = fs::read_dir(table?.path())?.collect();
        for part in parts? {
            fs::rename(part.path(), part.path().with_extension(FINISHED))?;
        }
    }
    Ok(())
}

/// Whether an export would give a file this name. Spark's own have letters in theirs.
pub fn is_part(name: &OsStr) -> bool {
    let numbers = name.to_str().and_then(|name| {
        let stem = name.strip_suffix(FINISHED)?.strip_suffix('.')?;
        stem.strip_prefix(PREFIX)?.split_once('-')
    });
    numbers.is_some_and(|(writer, file)| writer.parse::<u32>().and(file.parse::<u32>()).is_ok())
}

/// A full disk must still be known for one.
fn system_error(error: ParquetError) -> anyhow::Error {
    match error {
        ParquetError::External(cause) => match cause.downcast::<io::Error>() {
            Ok(system) => (*system).into(),
            Err(other) => anyhow::Error::from_boxed(other),
        },
        other => other.into(),
    }
}
