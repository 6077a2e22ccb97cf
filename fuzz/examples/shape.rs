//! Any file is refused, or opens and then imports as a well-formed model.
#![no_main]

use cubelab::nanobots::import::{ImportSettings, Shape};
use cubelab::nanobots::{find_defect, open};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(file) = open(bytes, None) else { return };
    let Ok(shape) = Shape::read(file, &mut |_, _| ()) else { return };
    if let Ok(imported) =
        shape.import(&ImportSettings { resolution: Some(12), ..ImportSettings::default() }, &mut |_, _| ())
    {
        assert!(find_defect(&imported.model.matrix).is_none());
    }
});
