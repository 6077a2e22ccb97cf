// The jobs of the player's workers. A worker itself needs `init` and `takePanic`.
export { default as init, takePanic, rateMoves, reviewGame } from "#player";
export { gameGraph, longestGame, rateExactly, reviewExactly, solveGame } from "#player";
