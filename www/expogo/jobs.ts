// The functions that a worker can run. `serve` itself needs `init` and `takePanic`.
export { default as init, takePanic, answerCases, readCases } from "#expogo";
