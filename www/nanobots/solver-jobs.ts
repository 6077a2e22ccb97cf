// The jobs of `runSolver`. The worker itself calls `init` and `takePanic`.
export {
  default as init,
  takePanic,
  checkTrace,
  galleryModelAt,
  improvePlan,
  listProblems,
  makePlan,
  pairFiles,
  planAndImprove,
  writeTraceText,
} from "#solver";
