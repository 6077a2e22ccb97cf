//! What each bot of a plan is doing at each step, and why. Worms records it, and the page shows it.
//!
//! The page's WebAssembly module links this file, so it avoids serde and hash maps.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Spreading,
    Filling { layer: u8 },
    Helping { bot: u8, layer: u8 },
    Spinning { layer: u8 },
    Plugging { hollow: u32 },
    Clearing { layer: u8 },
    Gathering,
    WaitingForGround { bot: u8 },
    WaitingForWay,
    WaitingToPlug { hollow: u32 },
    WaitingToFuse,
}

/// A group of activities that the guided tour can look for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// Everything that no other topic covers.
    Work,
    Yarn,
    /// Being held up by another bot.
    Wait,
    Plug,
}

impl Topic {
    pub fn name(self) -> &'static str {
        match self {
            Self::Work => "work",
            Self::Yarn => "yarn",
            Self::Wait => "wait",
            Self::Plug => "plug",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        [Self::Work, Self::Yarn, Self::Wait, Self::Plug].into_iter().find(|topic| topic.name() == name)
    }
}

impl Activity {
    pub fn topic(self) -> Topic {
        match self {
            Self::Spinning { .. } => Topic::Yarn,
            Self::WaitingForGround { .. } | Self::WaitingForWay => Topic::Wait,
            Self::Plugging { .. } => Topic::Plug,
            _ => Topic::Work,
        }
    }

    /// The variant goes in the low byte and its fields above. A cube has fewer than 2²⁴ voxels, so a hollow's number fits.
    fn encode(self) -> u32 {
        let (variant, fields) = match self {
            Self::Spreading => (0, 0),
            Self::Filling { layer } => (1, layer.into()),
            Self::Helping { bot, layer } => (2, u32::from(bot) << 8 | u32::from(layer)),
            Self::Spinning { layer } => (3, layer.into()),
            Self::Plugging { hollow } => (4, hollow),
            Self::Clearing { layer } => (5, layer.into()),
            Self::Gathering => (6, 0),
            Self::WaitingForGround { bot } => (7, u32::from(bot) << 8),
            Self::WaitingForWay => (8, 0),
            Self::WaitingToPlug { hollow } => (9, hollow),
            Self::WaitingToFuse => (10, 0),
        };
        fields << 8 | variant
    }

    fn decode(word: u32) -> Option<Self> {
        let ([variant, layer, bot, _], hollow) = (word.to_le_bytes(), word >> 8);
        Some(match variant {
            0 => Self::Spreading,
            1 => Self::Filling { layer },
            2 => Self::Helping { bot, layer },
            3 => Self::Spinning { layer },
            4 => Self::Plugging { hollow },
            5 => Self::Clearing { layer },
            6 => Self::Gathering,
            7 => Self::WaitingForGround { bot },
            8 => Self::WaitingForWay,
            9 => Self::WaitingToPlug { hollow },
            10 => Self::WaitingToFuse,
            _ => return None,
        })
    }
}

impl fmt::Display for Activity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Spreading => f.write_str("splitting up on the way to the shards"),
            Self::Filling { layer } => write!(f, "filling layer {layer} of its shard"),
            Self::Helping { bot, layer } => write!(f, "helping bot {bot} with layer {layer}"),
            Self::Spinning { layer } => write!(f, "spinning a yarn to a part that hangs in layer {layer}"),
            Self::Plugging { hollow } => write!(f, "plugging a wormhole of hollow {hollow}"),
            Self::Clearing { layer } => write!(f, "clearing layer {layer}"),
            Self::Gathering => f.write_str("fusing with the others on the way home"),
            Self::WaitingForGround { bot } => write!(f, "waiting for bot {bot} to ground this part"),
            Self::WaitingForWay => f.write_str("waiting for another bot to get out of the way"),
            Self::WaitingToPlug { hollow } => write!(f, "waiting until hollow {hollow} is finished and empty"),
            Self::WaitingToFuse => f.write_str("waiting for a bot to fuse with"),
        }
    }
}

/// Consecutive steps that one bot spends on one activity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stretch {
    pub bot: u8,
    /// The steps done before it begins.
    pub step: u32,
    pub length: u32,
}

/// Every bot's activity over a whole plan. The default log is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ActivityLog {
    /// For each id from 0: its number of changes, then each change as its step and its encoded activity.
    words: Vec<u32>,
}

impl ActivityLog {
    /// `changes[id]` lists, in order, the steps done when that bot begins a new activity.
    pub fn new(changes: &[Vec<(u32, Activity)>]) -> Self {
        let mut words = Vec::new();
        for changes in changes {
            words.push(changes.len() as u32);
            words.extend(changes.iter().flat_map(|&(step, activity)| [step, activity.encode()]));
        }
        Self { words }
    }

    /// The form in which a worker sends the log to the page. It is not a stored format.
    pub fn as_words(&self) -> &[u32] {
        &self.words
    }

    /// The inverse of [`Self::as_words`]. Lookups skip any part that is malformed.
    pub fn from_words(words: Vec<u32>) -> Self {
        Self { words }
    }

    /// What the bot does in the step that follows `steps_done`. Returns `None` before its first activity.
    pub fn activity(&self, id: u8, steps_done: u32) -> Option<Activity> {
        let changes = self.bots().nth(id.into())?;
        let &[_, word] = changes[..changes.partition_point(|&[step, _]| step <= steps_done)].last()?;
        Activity::decode(word)
    }

    /// The longest stretch on `topic`. Ties go to the lowest id and then to the earliest step. A bot's last activity
    /// has no recorded end, so it is not counted.
    pub fn longest(&self, topic: Topic) -> Option<Stretch> {
        let mut longest: Option<Stretch> = None;
        for (bot, changes) in (0..=u8::MAX).zip(self.bots()) {
            for &[[step, word], [end, _]] in changes.array_windows() {
                let length = end.saturating_sub(step);
                if length > longest.map_or(0, |stretch| stretch.length)
                    && Activity::decode(word).map(Activity::topic) == Some(topic)
                {
                    longest = Some(Stretch { bot, step, length });
                }
            }
        }
        longest
    }

    fn bots(&self) -> impl Iterator<Item = &[[u32; 2]]> {
        let mut rest = self.words.as_slice();
        std::iter::from_fn(move || {
            let (&count, tail) = rest.split_first()?;
            let changes = tail.as_chunks().0.get(..count as usize)?;
            rest = &tail[2 * changes.len()..];
            Some(changes)
        })
    }
}
