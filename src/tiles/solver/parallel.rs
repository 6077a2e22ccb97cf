//! The two steps that the command spreads over all cores. In WebAssembly they run on one.

use super::packing::Key;
#[cfg(feature = "cli")]
use rayon::prelude::*;

/// Enough work to be worth handing to another core.
const CHUNK_KEYS: usize = 2048;
/// Keys are parted into this many groups by their hashes, and each group's duplicates are removed alone.
const GROUPS: usize = 16;

fn map<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync + Send) -> Vec<U> {
    #[cfg(feature = "cli")]
    return items.par_iter().map(work).collect();
    #[cfg(not(feature = "cli"))]
    items.iter().map(work).collect()
}

/// The results of `work` on consecutive parts of `keys`, in their order.
pub(super) fn map_chunks<T: Send>(keys: &[Key], work: impl Fn(&[Key]) -> T + Sync + Send) -> Vec<T> {
    map(&keys.chunks(CHUNK_KEYS).collect::<Vec<_>>(), |chunk| work(chunk))
}

/// Fibonacci hashing into a table whose length is a power of two, from 2 up.
pub(super) fn first_slot(key: Key, slots: usize) -> usize {
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - slots.ilog2())) as usize
}

/// Each key once. None may be 0, which is the empty board.
pub(super) fn distinct(parts: &[Vec<Key>]) -> Vec<Key> {
    let grouped = map(parts, |part| {
        let mut groups: [Vec<Key>; GROUPS] = std::array::from_fn(|_| Vec::with_capacity(part.len() / GROUPS * 5 / 4));
        part.iter().for_each(|&key| groups[first_slot(key, GROUPS)].push(key));
        groups
    });
    let unique = |&group: &usize| {
        let count: usize = grouped.iter().map(|groups| groups[group].len()).sum();
        let (mut seen, mut keys) = (vec![0; (3 * count / 2 + 2).next_power_of_two()], Vec::with_capacity(count));
        let last = seen.len() - 1;
        for &key in grouped.iter().flat_map(|groups| &groups[group]) {
            // The hash's first bits chose the group, so the next ones choose the slot.
            let mut slot = first_slot(key, GROUPS * seen.len()) & last;
            while seen[slot] != key {
                if seen[slot] == 0 {
                    seen[slot] = key;
                    keys.push(key);
                } else {
                    slot = (slot + 1) & last;
                }
            }
        }
        keys
    };
    map(&std::array::from_fn::<_, GROUPS, _>(|group| group), unique).concat()
}
