//! The flights that are underway in each step, laid out so that all 40 can be screened at once. It is a snapshot, so
//! what it finds is corrected against the graph, and a flight that is newer may be missed.

use super::graph::{AFTER, BEFORE, END, Graph, Kind, NONE, STEP};
use crate::nanobots::distance::moves_to_reach_from;
use crate::nanobots::{MAX_BOTS, Voxel};

const BOTS: usize = MAX_BOTS as usize;
/// One step, in the unit of [`Snapshot::slack`].
const TICKS: i16 = 4;
/// For a lane without a flight.
const NO_SLACK: i16 = -2000;

type Lanes = [i16; BOTS];

#[derive(Clone)]
struct Snapshot {
    /// The visits that the flights start from.
    visits: [u32; BOTS],
    count: usize,
    /// Where they start and end, by axis. A flight to a job ends at the corner.
    ends: [[Lanes; 3]; 2],
    /// The time from each flight's first event to the middle of the step, and from there to its last.
    slack: [Lanes; 2],
    moves: Lanes,
}

#[derive(Clone, Default)]
pub struct Traffic {
    steps: Vec<Snapshot>,
}

impl Traffic {
    pub fn update(&mut self, graph: &Graph) {
        let zero = [0; BOTS];
        let empty = Snapshot { visits: [NONE; BOTS], count: 0, ends: [[zero; 3]; 2], slack: [zero; 2], moves: zero };
        self.steps.resize((graph.time(END) / STEP + 2) as usize, empty);
        self.steps.iter_mut().for_each(|step| (step.count, step.slack) = (0, [[NO_SLACK; BOTS]; 2]));
        for (number, from) in (0..).zip(&graph.visits).filter(|(_, visit)| visit.links[AFTER] != NONE) {
            let to = graph.visit(from.links[AFTER]);
            let ends = [from.place, if graph.kind(to.event) == Kind::Job { to.corner } else { to.place }];
            let [start, end] = [from.event, to.event].map(|event| graph.time(event));
            for index in (start + 3 * STEP / 2) / STEP..(end + 3 * STEP / 2) / STEP {
                let step = &mut self.steps[index as usize];
                let (lane, middle) = (step.count, middle(index));
                for (lanes, end) in step.ends.iter_mut().zip(ends) {
                    lanes.iter_mut().zip(<[i32; 3]>::from(end)).for_each(|(lanes, part)| lanes[lane] = part as i16);
                }
                (step.slack[BEFORE][lane], step.slack[AFTER][lane]) = (ticks(middle - start), ticks(end - middle));
                (step.visits[lane], step.moves[lane], step.count) = (number, to.flight.moves.min(200) as i16, lane + 1);
            }
        }
    }

    /// The visits whose bots are on the way to their next at `time`.
    pub fn all(&self, graph: &Graph, time: i32, found: &mut Vec<u32>) {
        self.at(time).0.select(graph, time, |_| true, found);
    }

    /// Those whose bots could swap destinations with a flight between `places` at the times `span`, and be at most a
    /// little late.
    pub fn partners(&self, graph: &Graph, time: i32, (places, span): ([Voxel; 2], [i32; 2]), found: &mut Vec<u32>) {
        let (step, middle) = self.at(time);
        let spare = [ticks(span[AFTER] - middle), ticks(middle - span[BEFORE])];
        let moves = [BEFORE, AFTER].map(|side| moves_to_reach_from(&step.ends[side], places[1 - side]));
        let late = |side: usize, lane: usize| TICKS * (moves[side][lane] + 1) - step.slack[side][lane] - spare[side];
        let lateness: Lanes = std::array::from_fn(|lane| late(BEFORE, lane).max(late(AFTER, lane)));
        step.select(graph, time, |lane| lateness[lane] <= TICKS, found);
    }

    /// Those whose bots could work on `corner` at `time` with about the least delay and detour, give or take `margin`
    /// steps.
    pub fn passers(&self, graph: &Graph, time: i32, (corner, margin): (Voxel, i16), found: &mut Vec<u32>) {
        let (step, middle) = self.at(time);
        let shift = [ticks(time - middle), ticks(middle - time)];
        let moves = [BEFORE, AFTER].map(|side| moves_to_reach_from(&step.ends[side], corner));
        let late =
            |side: usize, lane: usize| (TICKS * (moves[side][lane] + 1) - step.slack[side][lane] - shift[side]).max(0);
        let detour = |lane: usize| moves[BEFORE][lane] + moves[AFTER][lane] - step.moves[lane];
        let losses: Lanes = std::array::from_fn(|lane| late(BEFORE, lane) + late(AFTER, lane) + detour(lane));
        let limit = losses.iter().fold(i16::MAX, |least, &loss| least.min(loss)) + TICKS * margin;
        step.select(graph, time, |lane| losses[lane] <= limit, found);
    }

    #[inline]
    fn at(&self, time: i32) -> (&Snapshot, i32) {
        let index = ((time + STEP) / STEP).clamp(0, self.steps.len() as i32 - 1);
        (&self.steps[index as usize], middle(index))
    }
}

impl Snapshot {
    #[inline]
    fn select(&self, graph: &Graph, time: i32, is_wanted: impl Fn(usize) -> bool, found: &mut Vec<u32>) {
        let correct = |mut visit: u32| {
            for _ in 0..3 {
                let &[previous, next] = &graph.visits.get(visit as usize)?.links;
                if graph.time_of_visit(visit) >= time {
                    visit = previous;
                } else if next == NONE || graph.time_of_visit(next) <= time {
                    visit = next;
                } else {
                    return Some(visit);
                }
            }
            None
        };
        found.clear();
        found.extend((0..self.count).filter(|&lane| is_wanted(lane)).filter_map(|lane| correct(self.visits[lane])));
    }
}

/// The time in the middle of a snapshot's step.
fn middle(index: i32) -> i32 {
    index * STEP - STEP / 2
}

fn ticks(time: i32) -> i16 {
    (time / (STEP / i32::from(TICKS))).clamp(NO_SLACK.into(), -i32::from(NO_SLACK)) as i16
}
