//! A history as one line of text, for saves and links alike. `docs/formats.md` describes it.

use super::history::{GameRecord, MAX_GAMES};
use super::{Direction, History, MergeRule, Move, RulesError, Setup, Spawns};
use base64::alphabet::URL_SAFE;
use num_bigint::BigUint;

/// Room for 600,000 slides.
const MAX_BYTES: usize = 200_000;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SaveError {
    #[error("the game was saved in version \"{0}\" of the format, and this Cubelab reads versions 1 and 2")]
    Version(String),
    #[error("the saved game is cut short or damaged")]
    Damaged,
    #[error("the saved game is longer than the limit of {MAX_BYTES} characters")]
    TooLong,
    #[error("the saved game cannot be set up: {0}")]
    Setup(#[from] RulesError),
}

impl History {
    /// The whole history, with all that can be undone and redone. Fails if `open` would refuse it as too long.
    pub fn save(&self) -> Result<String, SaveError> {
        let text = self.write(&self.best, self.current, self.games.iter().map(|game| (game, game.moves.len())));
        if text.len() > MAX_BYTES { Err(SaveError::TooLong) } else { Ok(text) }
    }

    /// Only the current game, up to the current position.
    pub fn share(&self) -> String {
        let game = &self.games[self.current];
        self.write(&BigUint::ZERO, 0, [(game, game.done)].into_iter())
    }

    fn write<'a>(
        &self,
        best: &BigUint,
        current: usize,
        games: impl Iterator<Item = (&'a GameRecord, usize)>,
    ) -> String {
        let Setup { rules, size, opening, spawns } = &self.setup;
        // Version 1 is written wherever it is enough, since a game's text is part of the key that it is saved under.
        let games: Vec<_> = games.collect();
        let chooses_cells = games
            .iter()
            .flat_map(|(game, length)| &game.moves[..*length])
            .any(|action| matches!(action, Move::AddAt(_)));
        let (version, board) = match (opening, spawns) {
            (None, Spawns::Random) if !chooses_cells => (1, size.to_string()),
            (None, _) => (2, format!("{size}~{spawns}")),
            (Some(board), _) => (2, format!("{board}~{spawns}")),
        };
        let games = games.into_iter().map(|(game, length)| {
            format!("{}.{}.{length}.{}", game.seed, game.done, write_moves(&game.moves[..length], rules.merge))
        });
        format!(
            "{version}~{rules}~{board}~{}~{best}~{current}~{}",
            rules.merge.name(),
            games.collect::<Vec<_>>().join("~")
        )
    }

    /// Reads the text of `save` or `share`. It replays every move, so it accepts only legal games.
    pub fn open(text: &str) -> Result<Self, SaveError> {
        if text.len() > MAX_BYTES {
            return Err(SaveError::TooLong);
        }
        let fields: Vec<&str> = text.trim().split('~').collect();
        let (game, size, board, spawns, rest) = match fields[..] {
            ["1", game, size, ref rest @ ..] => (game, Some(size), None, None, rest),
            ["2", game, size, spawns, ref rest @ ..] if size.contains('x') => {
                (game, Some(size), None, Some(spawns), rest)
            }
            ["2", game, board, spawns, ref rest @ ..] => (game, None, Some(board), Some(spawns), rest),
            [version, ..] if !["1", "2"].contains(&version) && version.parse::<u32>().is_ok() => {
                return Err(SaveError::Version(version.to_owned()));
            }
            _ => return Err(SaveError::Damaged),
        };
        let [merge, best, current, ref games @ ..] = rest[..] else { return Err(SaveError::Damaged) };
        let mut history = Self::without_games(Setup::parse(game, size, Some(merge))?.arranged(board, spawns)?);
        history.read_games(games, best, current).ok_or(SaveError::Damaged)?;
        Ok(history)
    }

    fn read_games(&mut self, games: &[&str], best: &str, current: &str) -> Option<()> {
        let current = current.parse().ok().filter(|&current| current < games.len() && games.len() <= MAX_GAMES)?;
        let maximum = self.setup.maximum().total;
        for game in games {
            let [seed, done, length, moves] = game.split('.').collect::<Vec<_>>()[..] else { return None };
            let moves = read_moves(moves, length.parse().ok()?, self.setup.rules.merge)?;
            self.start_game(seed.parse().ok()?);
            let is_within_reach = |action: &Move| !matches!(action, Move::Greedy(total) if *total > maximum);
            self.play_all(moves.iter().all(is_within_reach).then_some(moves)?)?;
            self.seek(done.parse().ok().filter(|&done| done <= self.progress().1)?);
        }
        self.best = self.best.clone().max(best.parse().ok()?);
        self.switch_to(current);
        Some(())
    }
}

/// The base64url letters, each of which holds three slides. Any number of letters is valid, so the text is not
/// base64 of whole bytes and a base64 engine cannot read it.
fn alphabet() -> &'static [u8] {
    URL_SAFE.as_str().as_bytes()
}

fn write_moves(moves: &[Move], merge: MergeRule) -> String {
    if merge == MergeRule::Any {
        let word = |action: &Move| match action {
            Move::AddAt(cell) => format!("a{cell}"),
            Move::Merge(mask) => format!("m{mask}"),
            Move::Greedy(total) => format!("g{total}"),
            _ => "a".to_owned(),
        };
        return moves.iter().map(word).collect();
    }
    let code = |action: &Move| if let Move::Slide(direction) = action { *direction as usize } else { 0 };
    moves
        .chunks(3)
        .map(|three| char::from(alphabet()[three.iter().rev().fold(0, |letter, action| 4 * letter + code(action))]))
        .collect()
}

fn read_moves(text: &str, length: usize, merge: MergeRule) -> Option<Vec<Move>> {
    if merge == MergeRule::Any {
        let numbers = text.split(char::is_alphabetic).skip(1);
        let action = |(letter, number): (&str, &str)| match letter {
            "a" if number.is_empty() => Some(Move::Add),
            "a" => number.parse().ok().map(Move::AddAt),
            "m" => number.parse().ok().map(Move::Merge),
            "g" => number.parse().ok().map(Move::Greedy),
            _ => None,
        };
        return text
            .matches(char::is_alphabetic)
            .zip(numbers)
            .map(action)
            .collect::<Option<Vec<_>>>()
            .filter(|moves| moves.len() == length);
    }
    let letters: Vec<usize> =
        text.bytes().map(|byte| alphabet().iter().position(|&letter| letter == byte)).collect::<Option<_>>()?;
    let slides =
        letters.iter().flat_map(|letter| [0, 2, 4].map(|shift| Move::Slide(Direction::ALL[letter >> shift & 3])));
    (letters.len() == length.div_ceil(3)).then(|| slides.take(length).collect())
}
