//! What `bots check --profile` prints.

use cubelab::nanobots::planners::{PlanError, Planner, plan};
use cubelab::nanobots::{Field, Problem, Profile, Summary, Tally, Task, TaskCounts};
use serde_json::{Map, Value, json};
use std::io::{self, Write};

const CHART_COLUMNS: u32 = 64;
/// The text names only this many stretches of High.
const MAX_STRETCHES: usize = 6;
/// Each with its mark in the chart.
const GROUPS: [(&str, char); 4] = [("working", '#'), ("flying", '-'), ("waiting", '.'), ("mustering", '+')];

pub struct Report {
    profile: Profile,
    whole: Tally,
    energy: i64,
    /// Of `best`'s first plan, which is the same on every machine.
    planned: Result<Summary, PlanError>,
}

/// In the order of [`GROUPS`].
fn grouped(tasks: TaskCounts) -> [u32; 4] {
    let [voxel, line, plane, whole_box, flying, waiting, mustering] = tasks;
    [voxel + line + plane + whole_box, flying, waiting, mustering]
}

fn groups_as_json(tasks: TaskCounts) -> Map<String, Value> {
    GROUPS.iter().zip(grouped(tasks)).map(|(&(name, _), count)| (name.to_owned(), count.into())).collect()
}

/// The mark of the largest count, or a space if all are 0. A tie goes to the first.
fn mark_of(counts: impl IntoIterator<Item = (u32, char)>) -> char {
    counts.into_iter().fold((0, ' '), |most, next| if next.0 > most.0 { next } else { most }).1
}

impl Report {
    pub fn new(problem: &Problem, trace: &[u8], Summary { steps, energy, .. }: Summary) -> Self {
        let (profile, planned) = rayon::join(
            || Profile::new(problem, trace, steps),
            || plan(problem, Planner::Best).map(|plan| plan.summary),
        );
        Self { whole: profile.tally(0..steps), profile, energy, planned }
    }

    pub fn json(&self) -> Value {
        let Self { profile, whole, energy, planned } = self;
        let tasks = whole.tasks();
        let bot = |(&id, &tasks): (&u8, &TaskCounts)| {
            [("id".to_owned(), id.into())].into_iter().chain(groups_as_json(tasks)).collect::<Map<_, _>>()
        };
        let needed: Vec<_> = profile.stretches(Field::Needed).map(|steps| steps.into_inner()).collect();
        json!({
            "bot_steps": groups_as_json(tasks),
            "work": {
                "voxel": tasks[Task::Voxel as usize],
                "line": tasks[Task::Line as usize],
                "plane": tasks[Task::Plane as usize],
                "box": tasks[Task::Box as usize],
            },
            "bots": profile.bots().iter().zip(&whole.bots).map(bot).collect::<Vec<_>>(),
            "high": {
                "needed": whole.fields[Field::Needed as usize],
                "needless": whole.fields[Field::Needless as usize],
                "needless_energy": profile.needless_energy(),
                "needed_steps": needed,
            },
            "planner": match planned {
                Ok(ours) => json!({ "energy": ours.energy, "steps": ours.steps, "ratio": *energy as f64 / ours.energy as f64 }),
                Err(cause) => json!({ "error": cause.to_string() }),
            },
        })
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out)?;
        self.write_chart(out)?;
        writeln!(out)?;
        let counts = grouped(self.whole.tasks());
        let (total, width) = (f64::from(counts.iter().sum::<u32>()), counts.map(|count| count.to_string().len()));
        let width = width.into_iter().max().unwrap_or(0);
        for ((name, mark), count) in GROUPS.into_iter().zip(counts) {
            writeln!(out, "{mark} {name:<10}{:>5.1}%  {count:>width$} bot-steps", 100.0 * f64::from(count) / total)?;
        }
        self.write_high(out)?;
        match &self.planned {
            Ok(Summary { energy, steps, .. }) => {
                let gap = match self.energy as f64 / *energy as f64 {
                    _ if self.energy == *energy => "the same".to_owned(),
                    ratio @ 2.0.. => format!("{ratio:.1} times as much"),
                    _ if self.energy > *energy => format!("{} more", self.energy - energy),
                    _ => format!("{} less", energy - self.energy),
                };
                writeln!(
                    out,
                    "\nThe first plan of best takes {energy} energy in {steps} steps. This trace takes {gap}."
                )
            }
            Err(cause) => writeln!(out, "\nThere is no plan to compare it with: {cause}."),
        }
    }

    fn write_chart(&self, out: &mut impl Write) -> io::Result<()> {
        let chart = self.profile.chart(0..self.profile.steps(), CHART_COLUMNS);
        let last = self.profile.steps().to_string();
        writeln!(out, "step    1{:>1$}", if last == "1" { "" } else { &last }, (chart.len() - 1).max(last.len() + 1))?;
        for (row, id) in self.profile.bots().iter().enumerate() {
            let mark = |tally: &Tally| mark_of(grouped(tally.bots[row]).into_iter().zip(GROUPS.map(|(_, mark)| mark)));
            writeln!(out, "bot {id:<4}{}", chart.iter().map(mark).collect::<String>().trim_end())?;
        }
        let mark = |Tally { fields: [_, needed, needless], .. }: &Tally| mark_of([(*needed, 'H'), (*needless, 'h')]);
        match chart.iter().map(mark).collect::<String>().trim_end() {
            "" => Ok(()),
            marks => writeln!(out, "High    {marks}"),
        }
    }

    fn write_high(&self, out: &mut impl Write) -> io::Result<()> {
        let [_, needed, needless] = self.whole.fields;
        if needed + needless == 0 {
            return Ok(());
        }
        let mut stretches = self.profile.stretches(Field::Needed).map(|steps| match steps.into_inner() {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        });
        let mut list = stretches.by_ref().take(MAX_STRETCHES).collect::<Vec<_>>().join(", ");
        if let more @ 1.. = stretches.count() {
            list += &format!(" and {more} more");
        }
        writeln!(
            out,
            "H High steps with floating matter: {needed}{}",
            if needed > 0 { format!(" ({list})") } else { list }
        )?;
        writeln!(out, "h High steps without: {needless}, which waste {} energy", self.profile.needless_energy())
    }
}
