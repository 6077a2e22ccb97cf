//! The backward pass: what each board is worth with the best play, from the last layer to the first.
//!
//! A board's values are the expected points to come, and then the chance of each rank from the top one down. Each has
//! its own best play. The ranks that every board from a layer on has reached are left out of it.

use super::Progress;
use super::layers::{Layers, positions_after};
use super::packing::{Key, Packing};
use super::parallel::{first_slot, map_chunks};
use std::collections::VecDeque;

/// The values of one layer's positions, or of its afterstates.
pub(super) struct Table {
    /// An open-addressing hash table. Each key has its row in `values`, and a free slot has the key 0.
    slots: Vec<(Key, u32)>,
    width: usize,
    values: Vec<f64>,
}

impl Table {
    /// `evaluate` fills in the rows for some of the keys, which start as zeros.
    fn new(keys: &[Key], width: usize, evaluate: impl Fn(&[Key], &mut [f64]) + Sync + Send) -> Self {
        let rows = |keys: &[Key]| {
            let mut values = vec![0.0; keys.len() * width];
            evaluate(keys, &mut values);
            values
        };
        let values = map_chunks(keys, rows).concat();
        let mut table = Self { slots: vec![(0, 0); (3 * keys.len() / 2 + 2).next_power_of_two()], width, values };
        for (&key, row) in keys.iter().zip(0..) {
            let slot = table.slot_of(key);
            table.slots[slot] = (key, row);
        }
        table
    }

    /// Where `key` is, or else where it would go.
    fn slot_of(&self, key: Key) -> usize {
        let mut slot = first_slot(key, self.slots.len());
        while self.slots[slot].0 != key && self.slots[slot].0 != 0 {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    /// The rows of boards that are in the table. Looking up many in one loop lets their cache misses overlap.
    pub fn rows(&self, keys: &[Key]) -> impl Iterator<Item = &[f64]> {
        let rows: Vec<u32> = keys.iter().map(|&key| self.slots[self.slot_of(key)].1).collect();
        rows.into_iter().map(|row| &self.values[row as usize * self.width..][..self.width])
    }
}

/// The chance of `rank` in a row of values.
pub(super) fn chance(row: &[f64], top_rank: usize, rank: usize) -> f64 {
    top_rank.checked_sub(rank).map_or(0.0, |index| row.get(1 + index).copied().unwrap_or(1.0))
}

/// An afterstate is worth the mean over its new tiles. `later` has the positions of the layers after its own.
fn average_spawns(packing: &Packing, later: &VecDeque<Table>, keys: &[Key], values: &mut [f64]) {
    let width = values.len() / keys.len();
    let mut weights = vec![0.0; keys.len()];
    for &(rank, units, weight) in &packing.spawns {
        let (mut owners, mut positions) = (Vec::with_capacity(4 * keys.len()), Vec::with_capacity(4 * keys.len()));
        for (owner, &key) in keys.iter().enumerate() {
            packing.with_tile(key, rank, |position| {
                owners.push(owner);
                positions.push(position);
            });
        }
        for (owner, row) in
            owners.into_iter().zip(later.get(units - 1).into_iter().flat_map(|table| table.rows(&positions)))
        {
            weights[owner] += weight;
            for (index, sum) in values[owner * width..][..width].iter_mut().enumerate() {
                *sum += weight * row.get(index).unwrap_or(&1.0);
            }
        }
    }
    values.chunks_mut(width).zip(weights).for_each(|(row, weight)| row.iter_mut().for_each(|sum| *sum /= weight));
}

/// A position is worth its best move, and is sure of the tiles that it has reached.
fn maximise_moves(packing: &Packing, afterstates: &Table, top_rank: usize, keys: &[Key], values: &mut [f64]) {
    let width = afterstates.width;
    let (mut moves, mut slid) = (Vec::with_capacity(4 * keys.len()), Vec::with_capacity(4 * keys.len()));
    for (owner, &key) in keys.iter().enumerate() {
        values[owner * width..][1 + top_rank - packing.largest_rank(key)..width].fill(1.0);
        // The forward pass has made these slides, so their ranks fit.
        let _ = packing.slides(key, |after, points| {
            moves.push((owner, points as f64));
            slid.push(after);
        });
    }
    for ((owner, points), row) in moves.into_iter().zip(afterstates.rows(&slid)) {
        let best = &mut values[owner * width..][..width];
        best[0] = best[0].max(row[0] + points);
        best.iter_mut().zip(row).skip(1).for_each(|(best, &chance)| *best = best.max(chance));
    }
}

/// Calls `on_layer` with each layer's index, its afterstates and their values, from the last layer to the first.
pub(super) fn evaluate(
    packing: &Packing,
    Layers { mut layers, positions: count, top_rank }: Layers,
    on_layer: &mut dyn FnMut(usize, Box<[Key]>, Table),
    on_progress: &mut dyn FnMut(Progress),
) {
    // The positions of the layers after the current one, the nearest first.
    let mut later = VecDeque::<Table>::new();
    let (mut reached, mut done) = (top_rank, 0);
    while let Some(layer) = layers.pop() {
        reached = reached.min(layer.least_rank);
        let width = 1 + top_rank - reached;
        let afterstates =
            Table::new(&layer.afterstates, width, |keys, values| average_spawns(packing, &later, keys, values));
        let keys = positions_after(&layers, packing);
        later.push_front(Table::new(&keys, width, |keys, values| {
            maximise_moves(packing, &afterstates, top_rank, keys, values);
        }));
        later.truncate(packing.spawns.iter().map(|spawn| spawn.1).max().unwrap_or(0));
        on_layer(layers.len(), layer.afterstates, afterstates);
        done += keys.len();
        on_progress(Progress::Valuing { share: done as f64 / count.max(1) as f64 });
    }
}
