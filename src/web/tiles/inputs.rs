//! What the page hands to a game, and to the player's workers.

use crate::tiles::Setup;
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wasm_bindgen::JsError;

/// What is absent takes the game's default. With `board`, `size` is ignored.
#[derive(Deserialize, Tsify)]
pub struct GameSetup {
    game: String,
    #[tsify(optional)]
    size: Option<String>,
    #[tsify(optional)]
    merge: Option<String>,
    #[tsify(optional)]
    board: Option<String>,
    #[tsify(optional)]
    spawn: Option<String>,
}

impl GameSetup {
    pub(super) fn parse(&self) -> Result<Setup, JsError> {
        let size = self.size.as_deref().filter(|_| self.board.is_none());
        Ok(Setup::parse(&self.game, size, self.merge.as_deref())?
            .arranged(self.board.as_deref(), self.spawn.as_deref())?)
    }
}

/// What a human player can see. It leaves out the random state, so the search cannot foresee new tiles.
#[derive(Serialize, Deserialize, Tsify)]
pub struct SearchInput {
    pub(super) game: String,
    pub(super) merge: String,
    pub(super) board: Vec<Vec<u64>>,
    pub(super) preview: Option<u64>,
}
