// The jobs of the worker that has the network for standard 2048.
export { default as init, takePanic, rateMoves, reviewGame } from "#expert";
