//! The tables of records and of standings: a row for each problem.

use crate::failure::Failure;
use crate::files;
use cubelab::tiles::change::parse_amount;
use std::collections::HashMap;
use std::path::Path;

/// Over twenty times the contest's standings.
const MAX_TABLE_BYTES: usize = 16 << 20;

pub struct Table {
    file: String,
    /// In lower case, with underscores between words.
    columns: Vec<String>,
    /// By problem, each with its line.
    rows: HashMap<String, (u64, csv::StringRecord)>,
}

impl Table {
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let (text, file) = (files::read_text(path, MAX_TABLE_BYTES)?, files::name(path));
        let marks = |line: &str, mark: u8| line.bytes().filter(|&byte| byte == mark).count();
        let headers = text.lines().filter(|line| line.to_lowercase().contains("problem"));
        let counts = headers.flat_map(|line| [b'\t', b';', b','].map(|mark| (marks(line, mark), mark)));
        let delimiter = counts.max().map(|(_, mark)| mark);
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter.unwrap_or(b',')).trim(csv::Trim::All).has_headers(false).flexible(true);
        // Text that is UTF-8 already, and in memory, cannot fail to be read.
        let records = builder.from_reader(text.as_bytes()).into_records().flatten();
        let names = |record: &csv::StringRecord| {
            record.iter().map(|name| name.to_lowercase().replace([' ', '-'], "_")).collect::<Vec<_>>()
        };
        // A title or other notes may come before the header.
        let mut records = records.skip_while(|record| !names(record).iter().any(|name| name == "problem"));
        let columns = records.next().as_ref().map(names).unwrap_or_default();
        let mut table = Self { file, columns, rows: HashMap::new() };
        let key = table.column("problem")?;
        for record in records.filter(|record| record.get(key).is_some_and(|name| !name.is_empty())) {
            let (line, name) =
                (record.position().map_or(0, csv::Position::line), record.get(key).unwrap_or_default().to_uppercase());
            if table.rows.insert(name.clone(), (line, record)).is_some() {
                return Err(Failure::wrong(&table.file, format!("line {line}: {name} is listed twice")));
            }
        }
        Ok(table)
    }

    pub fn column(&self, name: &str) -> Result<usize, Failure> {
        let found = self.columns.iter().position(|column| column == name);
        found.ok_or_else(|| Failure::wrong(&self.file, format!("it has no column \"{name}\"")))
    }

    /// Every named column but the problem's.
    pub fn teams(&self) -> Vec<usize> {
        (0..self.columns.len()).filter(|&column| !["problem", ""].contains(&self.columns[column].as_str())).collect()
    }

    /// `None` where the table lacks the problem, or the cell is empty.
    pub fn energy(&self, problem: &str, column: usize) -> Result<Option<i64>, Failure> {
        let Some((line, row)) = self.rows.get(&problem.to_uppercase()) else { return Ok(None) };
        let cell = row.get(column).filter(|cell| !cell.is_empty());
        let wrong = |cell| {
            Failure::wrong(&self.file, format!("line {line}: the energy \"{cell}\" is not a whole number above 0"))
        };
        // A spreadsheet may group the digits, or add a decimal place.
        let number = |cell: &str| parse_amount(cell.strip_suffix(".0").unwrap_or(cell)).ok()?.try_into().ok();
        cell.map(|cell| number(cell).filter(|&energy: &i64| energy > 0).ok_or_else(|| wrong(cell))).transpose()
    }
}
