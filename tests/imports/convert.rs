//! `cubelab bots convert` on models.

use crate::meshes::{binary_stl, cuboid};
use cubelab::nanobots::{Matrix, find_defect, read_mdl};
use std::fs;
use std::process::Command;
use tempfile::TempDir;

/// The exit status and standard error.
fn convert(folder: &TempDir, arguments: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cubelab"));
    let output = command.args(["bots", "convert"]).args(arguments.split(' ')).current_dir(folder).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

fn model(folder: &TempDir, name: &str) -> Matrix {
    read_mdl(&fs::read(folder.path().join(name)).unwrap()).unwrap().matrix
}

#[test]
fn a_mesh_under_any_name_converts_and_round_trips() {
    let folder = TempDir::new().unwrap();
    let stack = binary_stl(&[cuboid([0.0; 3], [10.0, 10.0, 2.0]), cuboid([0.0, 0.0, 5.0], [10.0, 10.0, 6.0])].concat());
    fs::write(folder.path().join("stack.OBJ"), &stack).unwrap();
    let (status, notes) = convert(&folder, "stack.OBJ a.MDL --resolution 12");
    assert!(status == 0 && notes.contains("Tied down 1 floating part with 3 voxels of struts."), "{notes}");
    assert_eq!(model(&folder, "a.MDL").count(), 303);
    for call in
        ["a.MDL b.vox.gz", "b.vox.gz c.xmdl", "stack.OBJ d.mdl --resolution 12 --floating drop", "Hi e.mdl --word"]
    {
        assert_eq!(convert(&folder, call).0, 0, "{call}");
    }
    assert_eq!(model(&folder, "c.xmdl"), model(&folder, "a.MDL"));
    assert_eq!((model(&folder, "d.mdl").count(), find_defect(&model(&folder, "e.mdl"))), (200, None));

    fs::write(folder.path().join("cut.stl"), &stack[..500]).unwrap();
    for (call, status, cause) in [
        ("cut.stl a.MDL", 1, "cut.stl: the STL file is truncated"),
        ("stack.OBJ a.MDL --resolution 251", 2, "3..=250"),
        ("stack.OBJ a.txt", 1, "an STL mesh, not a trace"),
        ("a.MDL a.stl", 2, "models are written as"),
    ] {
        let outcome = convert(&folder, call);
        assert!(outcome.0 == status && outcome.1.contains(cause), "{call}: {outcome:?}");
    }
    assert_eq!(model(&folder, "a.MDL").count(), 303);
}
