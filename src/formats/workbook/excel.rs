//! Excel's formats. Cells are read as a stream where calamine has one, since its ranges are dense.

use std::io::Cursor;

use calamine::{
    Data, DataRef, Dimensions, Reader, SheetType, SheetVisible, Sheets, Xls, Xlsb, Xlsx,
    open_workbook_auto_from_rs,
};

use super::Sheet;
use super::grid::Grid;
use crate::formats::serial_date::{DAYS_TO_1904, serial_date};
use crate::formats::{Refusal, Result};

type Bytes<'a> = Cursor<&'a [u8]>;

/// Finding an .xlsx's merged cells takes a second reading, which `may_have_merges` can spare.
pub fn sheets(bytes: &[u8], may_have_merges: bool) -> Result<Vec<(String, Sheet)>> {
    let Ok(mut workbook) = open_workbook_auto_from_rs(Cursor::new(bytes)) else {
        return Err(Refusal::WorkbookUnreadable);
    };
    let mut sheets = Vec::new();
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.typ != SheetType::WorkSheet {
            continue;
        }
        let name = sheet.name;
        let grid = match &mut workbook {
            Sheets::Xlsx(workbook) => of_xlsx(workbook, &name, may_have_merges)?,
            Sheets::Xlsb(workbook) => of_xlsb(workbook, &name)?,
            Sheets::Xls(workbook) => of_xls(workbook, &name)?,
            Sheets::Ods(_) => return Err(Refusal::WorkbookUnreadable),
        };
        let is_hidden = sheet.visible != SheetVisible::Visible;
        sheets.extend(grid.into_sheet(is_hidden)?.map(|sheet| (name, sheet)));
    }
    Ok(sheets)
}

fn of_xlsx(workbook: &mut Xlsx<Bytes>, name: &str, may_have_merges: bool) -> Result<Grid> {
    let is_1904 = workbook.has_1904_epoch();
    let mut grid = Grid::new();
    if may_have_merges {
        let ranges = workbook.merge_cells_by_sheet_name(name);
        merge(&mut grid, ranges.map_err(damaged(name))?);
    }
    let cells = workbook.worksheet_cells_reader(name);
    let mut cells = cells.map_err(damaged(name))?;
    while let Some(cell) = cells
        .next_cell_with_formula_metadata()
        .map_err(damaged(name))?
    {
        match cell.value {
            DataRef::Empty if cell.formula.is_some() => grid.set_unsaved_formula(cell.pos)?,
            DataRef::SharedString(text) => grid.set(cell.pos, text)?,
            value => grid.set(cell.pos, &text(value.into(), is_1904))?,
        }
    }
    Ok(grid)
}

fn of_xlsb(workbook: &mut Xlsb<Bytes>, name: &str) -> Result<Grid> {
    let is_1904 = workbook.has_1904_epoch();
    let mut grid = Grid::new();
    let ranges = workbook.merge_cells_by_sheet_name(name);
    merge(&mut grid, ranges.map_err(damaged(name))?);
    let cells = workbook.worksheet_cells_reader(name);
    let mut cells = cells.map_err(damaged(name))?;
    while let Some(cell) = cells.next_cell().map_err(damaged(name))? {
        let value = cell.get_value().clone().into();
        grid.set(cell.get_position(), &text(value, is_1904))?;
    }
    Ok(grid)
}

fn of_xls(workbook: &mut Xls<Bytes>, name: &str) -> Result<Grid> {
    let is_1904 = workbook.has_1904_epoch();
    let mut grid = Grid::new();
    let ranges = workbook.merge_cells_by_sheet_name(name);
    merge(&mut grid, ranges.map_err(damaged(name))?);
    let cells = workbook.worksheet_range(name).map_err(damaged(name))?;
    let (top, left) = cells.start().unwrap_or_default();
    for (row, column, value) in cells.used_cells() {
        let position = (top + row as u32, left + column as u32);
        grid.set(position, &text(value.clone(), is_1904))?;
    }
    Ok(grid)
}

fn damaged<E>(name: &str) -> impl Fn(E) -> Refusal {
    move |_| Refusal::SheetDamaged { name: name.into() }
}

fn merge(grid: &mut Grid, ranges: Vec<Dimensions>) {
    for range in ranges {
        grid.merge(range.start, range.end);
    }
}

fn text(value: Data, is_1904: bool) -> String {
    match value {
        Data::String(text) => text,
        Data::DateTime(date) if date.is_datetime() => match date.as_f64() {
            // Day 0 is what a formula makes of a blank, or a bare time of day.
            0.0..1.0 => String::new(),
            // calamine takes every earlier day for day 0.
            serial @ ..0.0 => {
                let days = serial.floor() as i32 + if is_1904 { DAYS_TO_1904 } else { 0 };
                serial_date(days).unwrap_or_else(|| serial.to_string())
            }
            _ => {
                let (year, month, day, ..) = date.to_ymd_hms_milli();
                format!("{year:04}-{month:02}-{day:02}")
            }
        },
        Data::DateTimeIso(date) => date.split('T').next().unwrap_or_default().to_owned(),
        other => other.to_string(),
    }
}
