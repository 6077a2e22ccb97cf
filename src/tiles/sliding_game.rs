//! A position in a sliding game, with the luck that is still to come.

use super::rules::Spawn;
use super::slide::{entrances, threes_score};
use super::{Board, Cell, Direction, Event, Rules, Setup, Tile, slide};
use rand_pcg::{Pcg32, rand_core::Rng};

/// Saves and links name a game by its seed, so this stream and the order of draws must never change.
const RANDOM_STREAM: u64 = 2048;
/// Once Threes has a 48, one new tile in this many is a larger one.
const BONUS_ODDS: usize = 21;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SlidingGame {
    pub board: Board,
    pub score: u64,
    /// The next tile, in a game that shows it.
    pub preview: Option<Tile>,
    deck: Vec<Tile>,
    random: Pcg32,
}

impl SlidingGame {
    pub fn deal(Setup { rules, size }: &Setup, seed: u64) -> Self {
        let random = Pcg32::new(seed, RANDOM_STREAM);
        let mut game = Self { board: Board::empty(*size), score: 0, preview: None, deck: Vec::new(), random };
        let has_deck = rules.spawn == Spawn::Deck;
        game.preview = has_deck.then(|| game.draw_card());
        for _ in 0..if has_deck { size.cells().count() * 9 / 16 } else { 2 } {
            game.spawn(rules, &game.board.vacant().collect::<Vec<_>>());
        }
        game
    }

    /// Slides and adds a tile. A move that would change nothing is not made, and gives `None`.
    pub fn play(&mut self, rules: &Rules, direction: Direction) -> Option<Vec<Event>> {
        let mut moved = Some(slide(&self.board, direction, rules)).filter(|moved| moved.board != self.board)?;
        let places: Vec<Cell> = match rules.spawn {
            Spawn::Deck => entrances(&self.board, &moved.board, direction).collect(),
            Spawn::Weighted(_) => moved.board.vacant().collect(),
        };
        self.board = moved.board;
        self.score += moved.points;
        moved.events.extend(self.spawn(rules, &places));
        Some(moved.events)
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

    fn pick(&mut self, count: usize) -> usize {
        ((u64::from(self.random.next_u32()) * count as u64) >> 32) as usize
    }

    fn spawn(&mut self, rules: &Rules, places: &[Cell]) -> Option<Event> {
        let at = *places.get(self.pick(places.len()))?;
        let value = match rules.spawn {
            Spawn::Weighted(weights) => {
                let mut tickets = weights.iter().flat_map(|&(value, weight)| (0..weight).map(move |_| value));
                tickets.nth(self.pick(tickets.clone().count()))?
            }
            Spawn::Deck => {
                let next = self.draw_card();
                self.preview.replace(next)?
            }
        };
        self.board[at] = value;
        if rules.spawn == Spawn::Deck {
            self.score = threes_score(&self.board);
        }
        Some(Event::Spawn { at, value })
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
