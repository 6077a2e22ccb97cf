//! The tables of records and of standings: a row for each problem.

use crate::failure::Failure;
use crate::files;
use std::collections::HashMap;
use std::path::Path;

pub struct Table {
    file: String,
    /// In lower case.
    columns: Vec<String>,
    /// By problem, each with its line.
    rows: HashMap<String, (u64, csv::StringRecord)>,
}

impl Table {
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let (text, file) = (files::read_text(path)?, files::name(path));
        let header = text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
        let delimiter =
            [b'\t', b';', b','].into_iter().max_by_key(|&mark| header.bytes().filter(|&byte| byte == mark).count());
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter.unwrap_or(b',')).trim(csv::Trim::All).has_headers(false).flexible(true);
        let records: Vec<_> = builder
            .from_reader(text.as_bytes())
            .records()
            .collect::<Result<_, _>>()
            .map_err(|cause| Failure::wrong(&file, cause))?;
        let mut records = records.into_iter().filter(|record| record.iter().any(|field| !field.is_empty()));
        let columns = records.next().unwrap_or_default().iter().map(str::to_lowercase).collect();
        let mut table = Self { file, columns, rows: HashMap::new() };
        let key = table.column("problem")?;
        for record in records {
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
        found.ok_or_else(|| Failure::wrong(&self.file, format!("its first line names no column \"{name}\"")))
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
        cell.map(|cell| cell.parse().ok().filter(|&energy| energy > 0).ok_or_else(|| wrong(cell))).transpose()
    }
}
