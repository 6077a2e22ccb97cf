//! Tells, mostly by looking at its neighbours alone, whether a part can go without leaving others in the air.
//!
//! Every part has a level. Level 0 rests on the ground, and every other part touches one of a lower level.
//! While that holds, everything is grounded.

/// The level of a part that is not there.
pub const GONE: u32 = u32::MAX;
/// The level of a part whose support is in doubt.
const LOST: u32 = GONE - 1;

/// Which parts touch which. It may list parts that are gone.
pub trait Contacts {
    fn of(&self, part: usize) -> impl Iterator<Item = usize>;
}

pub struct Footing {
    pub levels: Vec<u32>,
    /// With their former levels.
    lost: Vec<(usize, u32)>,
    regained: Vec<usize>,
}

impl Footing {
    pub fn new(levels: Vec<u32>) -> Self {
        Self { levels, lost: Vec::new(), regained: Vec::new() }
    }

    /// Whether all else stays grounded without `part`. If so, nothing leans on it afterwards.
    /// Gives up, and says no, when more than `patience` parts would need a new support.
    pub fn loosen(&mut self, contacts: &impl Contacts, part: usize, patience: usize) -> bool {
        let level = std::mem::replace(&mut self.levels[part], GONE);
        self.lost.clear();
        self.lost.push((part, level));
        let is_loose = self.find_dependants(contacts, patience) && self.find_new_supports(contacts);
        let restored = if is_loose { &self.lost[..1] } else { &self.lost[..] };
        restored.iter().for_each(|&(part, level)| self.levels[part] = level);
        is_loose
    }

    /// Takes away a part that has just been loosened, and gives a part that held it, unless the ground did.
    pub fn remove(&mut self, contacts: &impl Contacts, part: usize) -> Option<usize> {
        let level = std::mem::replace(&mut self.levels[part], GONE);
        contacts.of(part).min_by_key(|&other| self.levels[other]).filter(|_| level > 0)
    }

    fn find_dependants(&mut self, contacts: &impl Contacts, patience: usize) -> bool {
        let mut next = 0;
        while let Some(&(part, level)) = self.lost.get(next) {
            for above in contacts.of(part) {
                let own = self.levels[above];
                if own > level && own < LOST && contacts.of(above).all(|other| self.levels[other] >= own) {
                    if self.lost.len() > patience {
                        return false;
                    }
                    self.levels[above] = LOST;
                    self.lost.push((above, own));
                }
            }
            next += 1;
        }
        true
    }

    fn find_new_supports(&mut self, contacts: &impl Contacts) -> bool {
        self.regained.clear();
        for &(part, _) in &self.lost[1..] {
            let lowest = contacts.of(part).map(|other| self.levels[other]).min().unwrap_or(GONE);
            if lowest < LOST {
                self.levels[part] = lowest + 1;
                self.regained.push(part);
            }
        }
        let mut next = 0;
        while let Some(&part) = self.regained.get(next) {
            for other in contacts.of(part) {
                if self.levels[other] == LOST {
                    self.levels[other] = self.levels[part] + 1;
                    self.regained.push(other);
                }
            }
            next += 1;
        }
        self.regained.len() + 1 == self.lost.len()
    }
}

impl Contacts for super::grid::Layout {
    #[inline]
    fn of(&self, part: usize) -> impl Iterator<Item = usize> {
        self.faces(part).into_iter()
    }
}

#[cfg(test)]
mod tests {
    use super::super::chance::Chance;
    use super::super::grid::Grid;
    use super::*;
    use crate::nanobots::{Matrix, Region, Voxel, floating_part};

    #[test]
    fn it_agrees_with_a_flood_from_the_floor() {
        let block = Region::between(Voxel::new(1, 0, 1), Voxel::new(5, 5, 5));
        let (mut matter, mut levels) = (Matrix::from_fn(7, |voxel| block.contains(voxel)), Grid::new(7, GONE));
        block.voxels().for_each(|voxel| levels[voxel] = voxel.y as u32);
        let (layout, mut footing, mut chance, mut refusals) =
            (levels.layout, Footing::new(levels.cells), Chance::new(1, 1), 0);
        while let count @ 1.. = matter.count() as u32 {
            let voxel = matter.voxels().nth(chance.below(count) as usize).unwrap();
            let mut rest = matter.clone();
            rest.set(voxel, false);
            let is_safe = floating_part(&rest).count() == 0;
            assert!(is_safe || !footing.loosen(&layout, layout.cell(voxel), 2));
            assert_eq!(footing.loosen(&layout, layout.cell(voxel), usize::MAX), is_safe);
            if is_safe {
                footing.remove(&layout, layout.cell(voxel));
                matter = rest;
            }
            refusals += u32::from(!is_safe);
        }
        assert!(refusals > 10);
    }
}
