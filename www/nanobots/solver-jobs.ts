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
export { checkDraft, isUnfinished, readDraft, writeDraft } from "#solver";
// Each of these needs the worker that has opened the trace.
export { listLines, nextHigh, openListing, openProfile, profileChart } from "#solver";
