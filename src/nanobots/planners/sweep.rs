//! The contest's default strategy: one bot in High harmonics crosses the bounding box a voxel at a
//! time, layer by layer.

use super::search::{Annotations, Candidate, PlanOptions, StopCheck, Strategy};
use crate::nanobots::{Command, Edit, Matrix, Offset, Problem, Region, Voxel};

pub struct Sweep<'a> {
    problem: &'a Problem,
}

impl<'a> Sweep<'a> {
    pub fn new(problem: &'a Problem, _: PlanOptions) -> Self {
        Self { problem }
    }
}

impl Strategy for Sweep<'_> {
    fn first(&mut self, _: StopCheck) -> Option<Candidate> {
        Some(Candidate { trace: trace(self.problem), annotations: Annotations::None })
    }
}

fn trace(problem: &Problem) -> Vec<u8> {
    let (source, target) = (problem.source(), problem.target());
    let mut bot = Sweeper { position: Voxel::ORIGIN, trace: Vec::new() };
    bot.emit(Command::Flip);
    match (source.bounds(), target.bounds()) {
        (None, None) => {}
        (None, Some(bounds)) => bot.hover_over(target, bounds, Edit::Fill),
        (Some(bounds), None) => bot.hover_over(source, bounds, Edit::Void),
        (Some(from), Some(to)) => bot.tunnel_through(source, target, from.hull(to)),
    }
    bot.fly_to(Voxel::ORIGIN);
    bot.emit(Command::Flip);
    bot.emit(Command::Halt);
    bot.trace
}

struct Sweeper {
    position: Voxel,
    trace: Vec<u8>,
}

impl Sweeper {
    fn emit(&mut self, command: Command) {
        command.encode(&mut self.trace);
    }

    /// Builds upwards or takes apart downwards, always working on the voxel below the bot.
    fn hover_over(&mut self, model: &Matrix, bounds: Region, edit: Edit) {
        for voxel in snake(bounds, edit == Edit::Fill) {
            self.fly_to(Voxel { y: voxel.y + 1, ..self.position });
            self.fly_to(Voxel { y: voxel.y + 1, ..voxel });
            if model.is_full(voxel) {
                self.emit(Command::Single(edit, Offset::DOWN));
            }
        }
    }

    /// Clears the source ahead and fills the target behind, then climbs out on top.
    fn tunnel_through(&mut self, source: &Matrix, target: &Matrix, bounds: Region) {
        self.fly_to(Voxel { z: bounds.min.z - 1, ..bounds.min });
        for ahead in snake(bounds, true) {
            self.dig_to(ahead, source, target);
        }
        self.dig_to(Voxel { y: bounds.max.y + 1, ..self.position }, source, target);
    }

    fn dig_to(&mut self, ahead: Voxel, source: &Matrix, target: &Matrix) {
        let behind = self.position;
        if source.is_full(ahead) {
            self.emit(Command::Single(Edit::Void, ahead - behind));
        }
        self.fly_to(ahead);
        if target.is_full(behind) {
            self.emit(Command::Single(Edit::Fill, behind - ahead));
        }
    }

    /// Moves along x, then z, then y, so that the way home descends in the cube's empty corner.
    fn fly_to(&mut self, goal: Voxel) {
        while self.position != goal {
            let step = match (goal - self.position).signum() {
                Offset { x: 0, y, z: 0 } => Offset::new(0, y, 0),
                Offset { x: 0, z, .. } => Offset::new(0, 0, z),
                Offset { x, .. } => Offset::new(x, 0, 0),
            };
            self.emit(Command::SMove(step));
            self.position = self.position + step;
        }
    }
}

/// Every voxel of `region`, in an order where each is next to the one before.
fn snake(Region { min, max }: Region, rises: bool) -> impl Iterator<Item = Voxel> {
    let run = |low: i32, high: i32, rises: bool| (low..=high).map(move |at| if rises { at } else { low + high - at });
    let rows = run(min.y, max.y, rises).enumerate();
    let rows = rows.flat_map(move |(layer, y)| run(min.x, max.x, layer % 2 == 0).map(move |x| (x, y)));
    rows.enumerate().flat_map(move |(row, (x, y))| run(min.z, max.z, row % 2 == 0).map(move |z| Voxel::new(x, y, z)))
}
