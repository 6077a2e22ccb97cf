//! What the bots start from and must end with.

use super::Matrix;

pub const MAX_BOTS: u8 = 40;
const LIGHTNING_BOTS: u8 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Round {
    Full,
    /// Assembly only, by 20 bots, without Void, GFill and GVoid.
    Lightning,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProblemError {
    #[error("a source model, a target model or both are needed")]
    NoModel,
    #[error("the source model has resolution {from} and the target {to}; they must be equal")]
    Resolutions { from: i32, to: i32 },
    #[error("the lightning rules allow assembly only, so there can be no source model")]
    SourceInLightning,
}

#[derive(Clone, Debug)]
pub struct Problem {
    source: Matrix,
    target: Matrix,
    bots: u8,
    round: Round,
}

impl Problem {
    /// A missing model is an empty one.
    pub fn new(source: Option<Matrix>, target: Option<Matrix>) -> Result<Self, ProblemError> {
        let resolution = source.as_ref().or(target.as_ref()).ok_or(ProblemError::NoModel)?.resolution();
        let [source, target] = [source, target].map(|model| model.unwrap_or_else(|| Matrix::empty(resolution)));
        if target.resolution() != resolution {
            return Err(ProblemError::Resolutions { from: resolution, to: target.resolution() });
        }
        Ok(Self { source, target, bots: MAX_BOTS, round: Round::Full })
    }

    /// Gives the first bot the seeds 2 to `bots` only.
    pub fn with_bots(self, bots: u8) -> Self {
        Self { bots: bots.clamp(1, MAX_BOTS), ..self }
    }

    pub fn in_round(self, round: Round) -> Result<Self, ProblemError> {
        if round == Round::Lightning && self.source.count() > 0 {
            return Err(ProblemError::SourceInLightning);
        }
        Ok(Self { round, ..self })
    }

    pub fn round(&self) -> Round {
        self.round
    }

    pub fn source(&self) -> &Matrix {
        &self.source
    }

    pub fn target(&self) -> &Matrix {
        &self.target
    }

    pub fn bots(&self) -> u8 {
        if self.round == Round::Lightning { self.bots.min(LIGHTNING_BOTS) } else { self.bots }
    }
}
