//! A position in a sliding game, with the state of its random number generator.

use super::board::cells_in;
use super::rules::SpawnRule;
use super::slide::{MergeTest, entry_cells, slide_in_place, threes_score};
use super::{Board, Cell, Direction, Event, Rules, Setup, Spawns, Tile, slide};
use rand_pcg::{Pcg32, rand_core::Rng};

/// Saves and links hold only a seed and the moves, so this stream and the order of draws must never change.
const RANDOM_STREAM: u64 = 2048;
/// Once Threes has a 48, one new tile in this many is a larger one.
const BONUS_ODDS: usize = 21;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SlidingGame {
    pub board: Board,
    pub score: u64,
    /// The next tile, in a game that shows it.
    pub preview: Option<Tile>,
    moves: usize,
    deck: Vec<Tile>,
    rng: Pcg32,
}

impl SlidingGame {
    /// The opening position for this seed.
    pub fn deal(Setup { rules, size, opening, spawns }: &Setup, seed: u64) -> Self {
        let rng = Pcg32::new(seed, RANDOM_STREAM);
        let board = opening.clone().unwrap_or_else(|| Board::empty(*size));
        let mut game = Self { board, score: 0, preview: None, moves: 0, deck: Vec::new(), rng };
        let has_deck = rules.spawn == SpawnRule::Deck;
        game.preview = has_deck.then(|| game.draw_card());
        let dealt = if has_deck { size.cells().count() * 9 / 16 } else { 2 };
        for _ in (0..dealt).filter(|_| opening.is_none()) {
            game.spawn(rules, game.board.vacant_mask());
        }
        game.preview = game.preview.filter(|_| *spawns == Spawns::Random);
        game.score_cards(rules);
        game
    }

    /// Slides, adds a tile and returns the events. Returns `None`, changing nothing, if no tile would move.
    pub fn play(&mut self, setup: &Setup, direction: Direction) -> Option<Vec<Event>> {
        let mut events = Vec::new();
        self.advance(setup, direction, &mut MergeTest::new(&setup.rules), Some(&mut events))?;
        Some(events)
    }

    /// [`Self::play`], for which the events are optional.
    pub(super) fn advance(
        &mut self,
        Setup { rules, spawns, .. }: &Setup,
        direction: Direction,
        merges: &mut MergeTest,
        mut events: Option<&mut Vec<Event>>,
    ) -> Option<()> {
        let slid = slide_in_place(&mut self.board, direction, rules, merges, events.as_deref_mut());
        if slid.moved_lines == 0 {
            return None;
        }
        let spawned = match spawns {
            Spawns::Random => self.spawn(rules, entry_cells(&self.board, direction, rules, &slid)),
            Spawns::Placed(_) => spawns.placed_after(self.moves).and_then(|(at, value)| self.place(at, value)),
        };
        events.into_iter().for_each(|events| events.extend(spawned));
        self.score += slid.merged;
        self.moves += 1;
        self.score_cards(rules);
        Some(())
    }

    pub fn is_over(&self, rules: &Rules) -> bool {
        Direction::ALL.into_iter().all(|direction| slide(&self.board, direction, rules).board == self.board)
    }

    /// The pairs of cells whose tiles some move would merge.
    pub fn bridges(&self, rules: &Rules) -> Vec<[Cell; 2]> {
        let bridge = |pair: &[Event]| match *pair {
            [Event::Slide { from, to, .. }, Event::Slide { from: other, to: same, .. }] if to == same => {
                Some([from, other])
            }
            _ => None,
        };
        let events = Direction::ALL.map(|direction| slide(&self.board, direction, rules).events);
        events.iter().flat_map(|events| events.windows(2).filter_map(bridge)).collect()
    }

    /// A random index below `count`.
    fn pick(&mut self, count: usize) -> usize {
        ((u64::from(self.rng.next_u32()) * count as u64) >> 32) as usize
    }

    /// `places` is a mask of cells.
    fn spawn(&mut self, rules: &Rules, places: u64) -> Option<Event> {
        let at = self.board.size().cell(cells_in(places).nth(self.pick(places.count_ones() as usize))?);
        let value = match rules.spawn {
            SpawnRule::Weighted(weights) => {
                let mut weighted = weights.iter().flat_map(|&(value, weight)| (0..weight).map(move |_| value));
                weighted.nth(self.pick(weighted.clone().count()))?
            }
            SpawnRule::Deck => {
                let next = self.draw_card();
                self.preview.replace(next)?
            }
        };
        self.place(at, value)
    }

    /// `None` if the cell is full.
    fn place(&mut self, at: Cell, value: Tile) -> Option<Event> {
        (self.board[at] == 0).then(|| {
            self.board[at] = value;
            Event::Spawn { at, value }
        })
    }

    /// Threes scores its board, and not its merges.
    fn score_cards(&mut self, rules: &Rules) {
        if rules.spawn == SpawnRule::Deck {
            self.score = threes_score(&self.board);
        }
    }

    fn draw_card(&mut self) -> Tile {
        // A larger tile is from 6 up to an eighth of the largest on the board.
        if let Some(doublings) = (self.board.largest_tile() / 48).checked_ilog2()
            && self.pick(BONUS_ODDS) == 0
        {
            return 6 << self.pick(doublings as usize + 1);
        }
        if self.deck.is_empty() {
            self.deck = [1, 2, 3].repeat(4);
        }
        let card = self.pick(self.deck.len());
        self.deck.swap_remove(card)
    }
}
