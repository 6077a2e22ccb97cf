// What a worker can be asked to do. It needs `init` and `takePanic` for itself.
export {
  default as init,
  takePanic,
  checkTrace,
  galleryModelAt,
  importModel,
  improvePlan,
  makePlan,
  textFromTrace,
  traceFromText,
  voxFromText,
} from "#solver";
