// The jobs that a worker can run. The worker itself needs `init` and `takePanic`.
export { default as init, takePanic, makeChange, maximumTable } from "#tiles";
