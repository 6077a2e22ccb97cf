// The jobs of `runImporter`. The worker itself calls `init` and `takePanic`.
export {
  default as init,
  takePanic,
  importFile,
  importModel,
  importWord,
  openFile,
  openModel,
  openTrace,
  writeMdl,
  writeVox,
} from "#importer";
