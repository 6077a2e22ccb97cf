//! A slow, literal implementation of the written rules, as a reference for the real simulator.

use cubelab::nanobots::{Command, Edit, Offset, Problem, Region, Voxel};
use std::collections::{BTreeMap, BTreeSet, HashSet};

pub fn grounded(full: &HashSet<Voxel>) -> HashSet<Voxel> {
    let mut stack: Vec<Voxel> = full.iter().copied().filter(|voxel| voxel.y == 0).collect();
    let mut reached = HashSet::new();
    while let Some(voxel) = stack.pop() {
        if full.contains(&voxel) && reached.insert(voxel) {
            stack.extend(
                [1, -1]
                    .iter()
                    .flat_map(|&d| [(d, 0, 0), (0, d, 0), (0, 0, d)])
                    .map(|(x, y, z)| voxel + Offset::new(x, y, z)),
            );
        }
    }
    reached
}

#[derive(Clone)]
pub struct Naive {
    pub resolution: i32,
    pub full: HashSet<Voxel>,
    pub bots: BTreeMap<u8, (Voxel, BTreeSet<u8>)>,
    pub is_high: bool,
    pub energy: i64,
}

impl Naive {
    pub fn new(problem: &Problem) -> Self {
        Self {
            resolution: problem.source().resolution(),
            full: problem.source().voxels().collect(),
            bots: BTreeMap::from([(1, (Voxel::ORIGIN, (2..=40).collect()))]),
            is_high: false,
            energy: 0,
        }
    }

    /// Returns the energy and steps of a valid trace, or the step at which an invalid one fails.
    pub fn run(problem: &Problem, trace: &[u8]) -> Result<(i64, u32), u32> {
        let (mut state, mut offset, mut steps) = (Self::new(problem), 0, 0);
        while !state.bots.is_empty() {
            steps += 1;
            let commands: Result<Vec<_>, _> = state.bots.keys().map(|_| Command::decode(trace, &mut offset)).collect();
            state = commands
                .ok()
                .filter(|_| state.is_well_formed())
                .and_then(|commands| state.step(&commands))
                .ok_or(steps)?;
        }
        let is_done = offset == trace.len() && state.full == problem.target().voxels().collect();
        if is_done { Ok((state.energy, steps)) } else { Err(steps) }
    }

    pub fn is_well_formed(&self) -> bool {
        self.is_high || grounded(&self.full) == self.full
    }

    pub fn step(&self, commands: &[Command]) -> Option<Self> {
        let mut next = self.clone();
        next.energy +=
            i64::from(self.resolution).pow(3) * if self.is_high { 30 } else { 3 } + 20 * commands.len() as i64;
        let mut claims: Vec<HashSet<Voxel>> = Vec::new();
        let mut groups: Vec<(Edit, Region, Vec<Voxel>)> = Vec::new();
        let orders: Vec<_> =
            self.bots.iter().zip(commands).map(|((&id, bot), &command)| (id, bot.0, command)).collect();
        let partner = |at, wanted| orders.iter().find(|order| (order.1, order.2) == (at, wanted)).map(|order| order.0);
        for &(id, at, command) in &orders {
            let mut claim = HashSet::from([at]);
            match command {
                Command::Halt => {
                    (orders.len() == 1 && at == Voxel::ORIGIN && !self.is_high).then(|| next.bots.clear())?
                }
                Command::Wait => {}
                Command::Flip => next.is_high = !next.is_high,
                Command::SMove(line) => next.fly(id, line, &self.full, &mut claim)?,
                Command::LMove(first, second) => {
                    next.fly(id, first, &self.full, &mut claim)?;
                    next.fly(id, second, &self.full, &mut claim)?;
                    next.energy += 4;
                }
                Command::Fission { near, seeds } => {
                    let held = &mut next.bots.get_mut(&id).filter(|_| !self.full.contains(&(at + near)))?.1;
                    let child = held.pop_first()?;
                    let given = (0..seeds).map(|_| held.pop_first()).collect::<Option<_>>()?;
                    next.bots.insert(child, (at + near, given));
                    next.energy += 24;
                    claim.insert(at + near);
                }
                Command::FusionP(near) => {
                    let other = partner(at + near, Command::FusionS(at - (at + near)))?;
                    let (_, seeds) = next.bots.remove(&other)?;
                    next.bots.get_mut(&id)?.1.extend(seeds.into_iter().chain([other]));
                    next.energy -= 24;
                }
                Command::FusionS(near) => drop(partner(at + near, Command::FusionP(at - (at + near)))?),
                Command::Single(edit, near) => {
                    next.edit(edit, at + near);
                    claim.insert(at + near);
                }
                Command::Group { edit, near, far } => {
                    let region = Region::between(at + near, at + near + far);
                    match groups.iter_mut().find(|group| (group.0, group.1) == (edit, region)) {
                        Some(group) => group.2.push(at + near),
                        None => groups.push((edit, region, vec![at + near])),
                    }
                }
            }
            claims.push(claim);
        }
        for (edit, region, corners) in groups {
            let needed = 1 << region.dimension();
            (corners.len() == needed && corners.iter().collect::<HashSet<_>>().len() == needed).then_some(())?;
            region.voxels().for_each(|voxel| next.edit(edit, voxel));
            claims.push(region.voxels().collect());
        }
        let mut taken = HashSet::new();
        let is_inside = |Voxel { x, y, z }| [x, y, z].iter().all(|part| (0..self.resolution).contains(part));
        claims.into_iter().flatten().all(|voxel| is_inside(voxel) && taken.insert(voxel)).then_some(next)
    }

    fn fly(&mut self, id: u8, line: Offset, full: &HashSet<Voxel>, claim: &mut HashSet<Voxel>) -> Option<()> {
        let at = &mut self.bots.get_mut(&id)?.0;
        claim.extend(Region::between(*at, *at + line).voxels());
        *at = *at + line;
        self.energy += 2 * i64::from(line.length());
        claim.is_disjoint(full).then_some(())
    }

    fn edit(&mut self, edit: Edit, voxel: Voxel) {
        self.energy += match edit {
            Edit::Fill if self.full.insert(voxel) => 12,
            Edit::Fill => 6,
            Edit::Void if self.full.remove(&voxel) => -12,
            Edit::Void => 3,
        };
    }
}
