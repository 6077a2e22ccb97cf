//! What to try first, and what to try next.

use super::recipe::{Luck, MAX_SIDE, Quarrying, Recipe};
use super::teardown::{Cover, Method, Shape, Task, Teardown};
use crate::nanobots::Region;
use crate::nanobots::planners::common::chance::Chance;
use std::rc::Rc;

/// A new cover is scheduled unless it looks this much worse than the best one's.
const COVER_TOLERANCE: f32 = 1.04;
const CRUMBS_PER_LAYER: usize = 100;
/// The steps after which a first try at taking apart in Low is given up: these, and these for each block.
const CAREFUL_STEPS: [u32; 2] = [300, 12];

impl Task<'_> {
    /// The methods to try until one works, each with the most steps that it may take.
    pub fn openings(&self, chance: &mut Chance) -> Vec<(Method, u32)> {
        let luck = Luck::new(chance);
        let can_quarry = !self.may_overlap
            && self.kept.count() == 0
            && self.shapes.allows(Region::between([0; 3].into(), [1; 3].into()));
        if can_quarry && self.has_work() {
            // In a tangle the careful way can crumble into single voxels, and the reckless one never does.
            let blocks = self.model.bounds().map_or(0, |bounds| bounds.volume() / (MAX_SIDE as u32).pow(3));
            let opening = |(is_reckless, limit)| {
                let shape = Shape::Blocks(Quarrying { is_reckless, ..Quarrying::default() });
                (Method { shape, recipe: Recipe::for_blocks(), luck: luck.clone() }, limit)
            };
            return [(false, CAREFUL_STEPS[0] + CAREFUL_STEPS[1] * blocks), (true, u32::MAX)].map(opening).into();
        }
        let recipe = Recipe::default();
        let cover = self.partition(&recipe, None);
        // A model of countless crumbs would keep its first plan waiting, so that one is made with less care.
        let (cover, recipe) = if cover.pieces.len() > CRUMBS_PER_LAYER * self.model.resolution() as usize {
            (cover, Recipe { checks: 0, ..recipe })
        } else {
            (self.polished(cover, &recipe, chance), recipe)
        };
        vec![(Method { shape: Shape::Cover(Rc::new(cover)), recipe, luck }, u32::MAX)]
    }

    /// `count` is how many variations this task has had.
    pub fn vary(&self, earlier: &Teardown, count: u32, chance: &mut Chance) -> Method {
        let Method { shape, recipe, luck } = earlier.method.clone();
        // Large models get few attempts, so theirs go to the changes that gain most.
        let is_early = count < 4;
        if !is_early && chance.below(5) < 2 {
            return Method {
                shape,
                recipe,
                luck: luck.redrawn_from(chance.below(earlier.site.log.steps().max(1)), chance),
            };
        }
        let recipe = Recipe { checks: Recipe::default().checks, ..recipe.varied(chance) };
        let shape = match shape {
            Shape::Blocks(quarrying) => Shape::Blocks(quarrying.varied(chance)),
            Shape::Cover(cover) => {
                let rival = match if is_early { count + 4 } else { chance.below(8) } {
                    0 | 1 => None,
                    2 | 3 => self.polish(&cover, 1 + chance.below(3), &recipe, chance),
                    4 => self.flat_partitions(&recipe).map(|flat| self.polished(flat, &recipe, chance)),
                    _ => Some(self.polished(self.partition(&recipe.with_other_costs(chance), None), &recipe, chance)),
                };
                Shape::Cover(
                    rival.filter(|rival| rival.estimate < COVER_TOLERANCE * cover.estimate).map_or(cover, Rc::new),
                )
            }
        };
        Method { shape, recipe, luck: Luck::new(chance) }
    }

    /// The best of the three that there are.
    fn flat_partitions(&self, recipe: &Recipe) -> Option<Cover> {
        (0..3).map(|axis| self.partition(recipe, Some(axis))).min_by(|a, b| a.estimate.total_cmp(&b.estimate))
    }

    fn polished(&self, cover: Cover, recipe: &Recipe, chance: &mut Chance) -> Cover {
        [3, 1].into_iter().fold(cover, |cover, dimensions| {
            self.polish(&cover, dimensions, recipe, chance)
                .filter(|rival| rival.estimate < cover.estimate)
                .unwrap_or(cover)
        })
    }
}
