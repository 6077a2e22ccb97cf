//! A .vox, STL or OBJ file is refused, or imports as a well-formed model.
#![no_main]

use cubelab::nanobots::find_defect;
use cubelab::nanobots::import::{Settings, Shape};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(shape) = Shape::read(bytes, &mut |_, _| ()) else { return };
    if let Ok(imported) = shape.import(&Settings { resolution: Some(12), ..Settings::default() }, &mut |_, _| ()) {
        assert!(find_defect(&imported.sculpture.matrix).is_none());
    }
});
