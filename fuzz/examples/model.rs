//! A model file that opens is written back the same.
#![no_main]

use cubelab::nanobots::{count_hollows, find_defect, read_mdl, write_xmdl};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(model) = read_mdl(bytes) else { return };
    assert_eq!(read_mdl(&write_xmdl(&model.matrix, &model.bots)).as_ref(), Ok(&model));
    find_defect(&model.matrix);
    count_hollows(&model.matrix);
});
