//! Rows gathered by column, and the schema that describes them.

use std::io::Write;
use std::sync::Arc;

use parquet::basic::{LogicalType, Type as Physical};
use parquet::data_type::{ByteArray, ByteArrayType, Int32Type, Int64Type};
use parquet::errors::Result;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::{Type, TypePtr};

use crate::tabular::{Cell, ColumnType, Table};

/// Any column may be null.
pub fn schema(table: &Table) -> Result<TypePtr> {
    let mut fields = Vec::new();
    for &(name, column_type) in table.columns {
        let (physical, logical) = match column_type {
            ColumnType::Int32 => (Physical::INT32, None),
            ColumnType::Int64 => (Physical::INT64, None),
            ColumnType::Date => (Physical::INT32, Some(LogicalType::Date)),
            ColumnType::Text => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
        };
        let field = Type::primitive_type_builder(name, physical).with_logical_type(logical);
        fields.push(Arc::new(field.build()?));
    }
    let group = Type::group_type_builder(table.name).with_fields(fields);
    Ok(Arc::new(group.build()?))
}

pub struct RowGroup {
    columns: Vec<Column>,
}

struct Column {
    column_type: ColumnType,
    /// 1 for each row that has a value, and 0 for each null.
    presence: Vec<i16>,
    /// The values or, of texts, where each ends.
    numbers: Vec<i64>,
    texts: Vec<u8>,
}

impl RowGroup {
    pub fn new(table: &Table) -> RowGroup {
        let column = |&(_, column_type)| Column {
            column_type,
            presence: Vec::new(),
            numbers: Vec::new(),
            texts: Vec::new(),
        };
        RowGroup {
            columns: table.columns.iter().map(column).collect(),
        }
    }

    pub fn add(&mut self, cells: &[Cell]) {
        for (column, cell) in self.columns.iter_mut().zip(cells) {
            column.add(cell);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.columns[0].presence.is_empty()
    }

    /// Roughly what it takes in memory.
    pub fn bytes(&self) -> usize {
        let of_column = |it: &Column| it.texts.len() + it.presence.len() * size_of::<i64>();
        self.columns.iter().map(of_column).sum()
    }

    /// Leaves it empty.
    pub fn write(&mut self, file: &mut SerializedFileWriter<impl Write + Send>) -> Result<()> {
        let mut group = file.next_row_group()?;
        for column in &mut self.columns {
            if let Some(mut writer) = group.next_column()? {
                column.write(&mut writer)?;
                writer.close()?;
            }
        }
        group.close().map(drop)
    }
}

impl Column {
    fn add(&mut self, cell: &Cell) {
        let number = match cell {
            Cell::Null => None,
            Cell::Number(number) => Some(*number),
            Cell::Text(text) => {
                self.texts.extend_from_slice(text);
                Some(self.texts.len() as i64)
            }
        };
        // A rating of billions is no rating.
        let is_narrow = matches!(self.column_type, ColumnType::Int32 | ColumnType::Date);
        let number = number.filter(|&number| !is_narrow || i32::try_from(number).is_ok());
        self.presence.push(number.is_some().into());
        self.numbers.extend(number);
    }

    fn write(&mut self, writer: &mut SerializedColumnWriter) -> Result<()> {
        let presence = Some(&self.presence[..]);
        match self.column_type {
            ColumnType::Int64 => {
                let writer = writer.typed::<Int64Type>();
                writer.write_batch(&self.numbers, presence, None)?
            }
            ColumnType::Int32 | ColumnType::Date => {
                let numbers: Vec<i32> = self.numbers.iter().map(|&wide| wide as i32).collect();
                let writer = writer.typed::<Int32Type>();
                writer.write_batch(&numbers, presence, None)?
            }
            ColumnType::Text => {
                let texts = split(std::mem::take(&mut self.texts), &self.numbers);
                let writer = writer.typed::<ByteArrayType>();
                writer.write_batch(&texts, presence, None)?
            }
        };
        self.presence.clear();
        self.numbers.clear();
        Ok(())
    }
}

/// The pieces share one buffer.
fn split(joined: Vec<u8>, ends: &[i64]) -> Vec<ByteArray> {
    let joined = ByteArray::from(joined);
    let mut start = 0;
    let piece = |&end: &i64| {
        let piece = joined.slice(start, end as usize - start);
        start = end as usize;
        piece
    };
    ends.iter().map(piece).collect()
}
