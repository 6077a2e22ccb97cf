//! Sums up a run against the records and the standings.

use cubelab::nanobots::Summary;
use cubelab::nanobots::planners::score::points;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::io::{self, Write};

/// The contest's energies for one problem.
pub struct Baselines {
    pub record: Option<i64>,
    pub default: Option<i64>,
    /// Each team's energy. A team without one did not beat the default trace.
    pub teams: Vec<Option<i64>>,
}

pub struct Row<'a> {
    pub name: &'a str,
    pub resolution: i32,
    pub baselines: Baselines,
    pub outcome: Result<Summary, String>,
    /// `None` for a trace kept from an earlier run.
    pub seconds: Option<f64>,
}

impl Row<'_> {
    fn energy(&self) -> Option<i64> {
        self.outcome.as_ref().ok().map(|summary| summary.energy)
    }

    fn ratio(&self) -> Option<f64> {
        Some(self.energy()? as f64 / self.baselines.record? as f64)
    }
}

struct Ranking {
    score: i64,
    rank: usize,
    teams: usize,
    best_rival: i64,
}

pub struct Report<'a>(pub Vec<Row<'a>>);

impl Report<'_> {
    pub fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let width = self.0.iter().map(|row| row.name.chars().count()).fold(7, usize::max);
        writeln!(
            out,
            "{:width$}{:>5}{:>18}{:>10}{:>6}{:>9}{:>9}",
            "problem", "R", "energy", "steps", "bots", "/record", "seconds"
        )?;
        for row @ Row { name, resolution, outcome, seconds, .. } in &self.0 {
            let ratio = row.ratio().map_or("-".to_owned(), |ratio| format!("{ratio:.3}"));
            let seconds = seconds.map_or("kept".to_owned(), |seconds| format!("{seconds:.2}"));
            match outcome {
                Ok(Summary { energy, steps, max_bots, .. }) => {
                    writeln!(
                        out,
                        "{name:width$}{resolution:>5}{energy:>18}{steps:>10}{max_bots:>6}{ratio:>9}{seconds:>9}"
                    )?;
                }
                Err(cause) => writeln!(out, "{name:width$}  failed: {cause}")?,
            }
        }
        writeln!(out, "\nvalid traces    {} of {}", self.0.len() - self.failures(), self.0.len())?;
        let means: Vec<String> = self.means().iter().map(|(kind, mean)| format!("{kind} {mean:.3}")).collect();
        if !means.is_empty() {
            let rated = self.0.iter().filter_map(Row::ratio).count();
            writeln!(out, "energy/record   {} (geometric means of {rated} problems)", means.join(", "))?;
            writeln!(out, "records beaten  {}", self.records_beaten())?;
        }
        if let Some(Ranking { score, rank, teams, best_rival }) = self.ranking() {
            writeln!(
                out,
                "score           {score} (the best other team has {best_rival})\nrank            {rank} of {teams}"
            )?;
        }
        Ok(())
    }

    pub fn json(&self) -> Value {
        let problem = |row: &Row| match &row.outcome {
            Ok(Summary { energy, steps, high_steps, max_bots }) => json!({
                "problem": row.name, "valid": true, "energy": energy, "steps": steps, "high_steps": high_steps,
                "max_bots": max_bots, "ratio": row.ratio(), "seconds": row.seconds,
            }),
            Err(cause) => json!({ "problem": row.name, "valid": false, "error": cause }),
        };
        let ranking = self.ranking();
        json!({
            "problems": self.0.iter().map(problem).collect::<Vec<_>>(),
            "means": self.means(),
            "records_beaten": self.records_beaten(),
            "score": ranking.as_ref().map(|ranking| ranking.score),
            "rank": ranking.as_ref().map(|ranking| ranking.rank),
        })
    }

    pub fn failures(&self) -> usize {
        self.0.iter().filter(|row| row.outcome.is_err()).count()
    }

    fn records_beaten(&self) -> usize {
        self.0
            .iter()
            .filter(|row| row.energy().zip(row.baselines.record).is_some_and(|(ours, record)| ours < record))
            .count()
    }

    /// For each kind of problem, as its name tells it, and for all.
    fn means(&self) -> BTreeMap<&str, f64> {
        let mut logs = BTreeMap::<&str, Vec<f64>>::new();
        for (row, ratio) in self.0.iter().filter_map(|row| Some((row, row.ratio().filter(|&ratio| ratio > 0.0)?))) {
            let kind = ["FA", "FD", "FR", "LA"].into_iter().find(|&kind| row.name.starts_with(kind));
            kind.into_iter().chain(["all"]).for_each(|kind| logs.entry(kind).or_default().push(ratio.ln()));
        }
        logs.into_iter().map(|(kind, logs)| (kind, (logs.iter().sum::<f64>() / logs.len() as f64).exp())).collect()
    }

    /// Scores this run as one more team, over these problems alone. A new record lowers everyone else's score.
    fn ranking(&self) -> Option<Ranking> {
        let mut totals: Vec<i64> = Vec::new();
        for row in self.0.iter().filter(|row| row.baselines.teams.iter().any(Option::is_some)) {
            let Some(default) = row.baselines.default else { continue };
            let energies = [row.energy()].into_iter().chain(row.baselines.teams.iter().copied());
            let points =
                points(row.resolution, default, &energies.map(|energy| energy.unwrap_or(default)).collect::<Vec<_>>());
            totals.resize(points.len(), 0);
            totals.iter_mut().zip(points).for_each(|(total, points)| *total += points);
        }
        let (&score, rivals) = totals.split_first()?;
        let rank = 1 + rivals.iter().filter(|&&rival| rival > score).count();
        Some(Ranking { score, rank, teams: totals.len(), best_rival: *rivals.iter().max()? })
    }
}
