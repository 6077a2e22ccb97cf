//! A voxel list is refused with a message, or is read and written back the same.
#![no_main]

use cubelab::nanobots::{Role, open, read_voxel_list, write_voxel_list};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(model) = read_voxel_list(text).map_err(|error| error.to_string()) else { return };
    let mut written = Vec::new();
    write_voxel_list(&model.matrix, &mut written).expect("a vector takes any bytes");
    let again = open(&written[..], Some(Role::Target)).and_then(|content| content.into_model());
    assert_eq!(again.expect("our own list opens"), model);
});
