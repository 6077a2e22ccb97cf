//! The tables of records and of standings. They have a row for each problem, except that the organisers' standings
//! have one for each problem and team.

use crate::failure::Failure;
use crate::files;
use csv::StringRecord;
use cubelab::tiles::change::parse_amount;
use std::collections::HashMap;
use std::path::Path;

/// Seven times the organisers' standings.
const MAX_TABLE_BYTES: usize = 16 << 20;
/// What the organisers call the columns of the problem, the team and the energy.
const ORGANISERS_COLUMNS: [&str; 3] = ["probnum", "publicid", "energy"];

pub struct Table {
    file: String,
    /// In lower case, with underscores between words.
    columns: Vec<String>,
    /// By problem and column, each with its line.
    cells: HashMap<(String, usize), (u64, String)>,
}

impl Table {
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let (text, file) = (files::read_text(path, MAX_TABLE_BYTES)?, files::name(path));
        let marks = |line: &str, mark: u8| line.bytes().filter(|&byte| byte == mark).count();
        let headers = text.lines().filter(|line| line.to_lowercase().contains("prob"));
        let counts = headers.flat_map(|line| [b'\t', b';', b','].map(|mark| (marks(line, mark), mark)));
        let delimiter = counts.max().map(|(_, mark)| mark);
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter.unwrap_or(b',')).trim(csv::Trim::All).has_headers(false).flexible(true);
        // Text that is UTF-8 already, and in memory, cannot fail to be read.
        let records = builder.from_reader(text.as_bytes()).into_records().flatten();
        let names = |record: &StringRecord| {
            record.iter().map(|name| name.to_lowercase().replace([' ', '-'], "_")).collect::<Vec<_>>()
        };
        // A title or other notes may come before the header.
        let is_key = |name: &String| name == "problem" || name == ORGANISERS_COLUMNS[0];
        let mut records = records.skip_while(|record| !names(record).iter().any(is_key));
        let columns = records.next().as_ref().map(names).unwrap_or_default();
        let mut table = Self { file, columns, cells: HashMap::new() };
        match ORGANISERS_COLUMNS.map(|name| table.column(name)) {
            [Ok(problem), Ok(team), Ok(energy)] => table.add_entries(records, [problem, team, energy])?,
            _ => table.add_rows(records)?,
        }
        Ok(table)
    }

    fn add_rows(&mut self, mut records: impl Iterator<Item = StringRecord>) -> Result<(), Failure> {
        let key = self.column("problem")?;
        records.try_for_each(|record| {
            (0..record.len().min(self.columns.len())).try_for_each(|field| self.add(&record, [key, field], field))
        })
    }

    /// Gives each team a column of its own.
    fn add_entries(
        &mut self,
        records: impl Iterator<Item = StringRecord>,
        [problem, team, energy]: [usize; 3],
    ) -> Result<(), Failure> {
        let mut teams = HashMap::new();
        for record in records {
            let count = teams.len();
            let column = *teams.entry(record.get(team).unwrap_or_default().to_owned()).or_insert(count);
            self.add(&record, [problem, energy], column)?;
        }
        self.columns = (0..teams.len()).map(|team| format!("team_{team}")).collect();
        Ok(())
    }

    /// Enters one field of a record in `column`, under the problem that the field `key` names.
    fn add(&mut self, record: &StringRecord, [key, field]: [usize; 2], column: usize) -> Result<(), Failure> {
        let [problem, cell] = [key, field].map(|field| record.get(field).unwrap_or_default());
        let (line, problem) = (record.position().map_or(0, csv::Position::line), problem.to_uppercase());
        if !problem.is_empty() && self.cells.insert((problem.clone(), column), (line, cell.to_owned())).is_some() {
            return Err(Failure::wrong(&self.file, format!("line {line}: {problem} is listed twice")));
        }
        Ok(())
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
        let Some((line, cell)) = self.cells.get(&(problem.to_uppercase(), column)) else { return Ok(None) };
        let cell = Some(cell.as_str()).filter(|cell| !cell.is_empty());
        let wrong = |cell| {
            Failure::wrong(&self.file, format!("line {line}: the energy \"{cell}\" is not a whole number above 0"))
        };
        // A spreadsheet may group the digits, or add a decimal place.
        let number = |cell: &str| parse_amount(cell.strip_suffix(".0").unwrap_or(cell)).ok()?.try_into().ok();
        cell.map(|cell| number(cell).filter(|&energy: &i64| energy > 0).ok_or_else(|| wrong(cell))).transpose()
    }
}
