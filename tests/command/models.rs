//! Models named from the gallery, and models as lines of `x y z`.

use crate::{Folder, MODEL, TRACE};
use cubelab::nanobots::{gallery, write_mdl};
use std::fs;

fn read(folder: &Folder, name: &str) -> Vec<u8> {
    fs::read(folder.0.path().join(name)).unwrap()
}

#[test]
fn a_gallery_name_stands_for_a_model_unless_a_file_has_it() {
    let folder = Folder::with(&[("rook", &MODEL)]);
    fs::create_dir(folder.0.path().join("box")).unwrap();
    // The box is 10 voxels a side, around a hollow of 6.
    let sealed = r#"{"resolution":14,"voxels":784,"well_formed":true,"hollows":1}"#;
    assert_eq!(folder.run("bots inspect box --json").out.trim(), sealed);
    assert_eq!(folder.run("bots inspect rook --json").json()["voxels"], 1);
    for role in ["--source", "--target"] {
        let planned = folder.run(&format!("bots plan {role} Arch --planner sweep -o t.nbt --json")).json();
        assert_eq!(planned["valid"], true);
        assert_eq!(folder.run(&format!("bots check {role} arch t.nbt --json")).json()["energy"], planned["energy"]);
    }
}

#[test]
fn a_mistyped_name_lists_the_gallery() {
    let folder = Folder::with(&[("t", &TRACE)]);
    for call in ["inspect pagda", "check --source pagda t", "plan --target pagda -o t", "convert pagda m.xyz"] {
        folder.run(&format!("bots {call}")).assert_fails(2, "nor such a model in the gallery: pagoda, rook, knot,");
    }
    for call in ["inspect pagoda.mdl", "inspect ./pagoda", "check --target arch pagoda"] {
        let outcome = folder.run(&format!("bots {call}"));
        assert!(outcome.status == 2 && !outcome.error.contains("gallery"), "{}", outcome.error);
    }
    folder.run("bots convert arch arch.txt").assert_fails(2, ".xyz for lines of x y z");
}

#[test]
fn convert_generates_a_gallery_model_at_the_resolution() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.run("bots convert knot knot.mdl --resolution 31").error, "");
    assert_eq!(read(&folder, "knot.mdl"), write_mdl(&gallery::find("knot").unwrap().generate_at(31)));
    folder.run("bots convert rook shell.mdl --resolution 30 --fill shell");
    let shell = folder.run("bots inspect shell.mdl --json").json();
    assert!(shell["resolution"] == 30 && shell["hollows"] == 1, "{shell}");
    folder.run("bots convert box none.mdl --resolution 3 --up x --word").assert_fails(1, "resolution must be");
    folder.run("bots convert sponge none.mdl --resolution 3").assert_fails(1, "no voxel is left");
}

#[test]
fn a_voxel_list_converts_both_ways_and_is_changed_only_by_a_flag() {
    let folder = Folder::with(&[("m.mdl", &MODEL), ("t", &TRACE), ("stdin", b"0 1 0\n")]);
    folder.run("bots convert m.mdl m.xyz");
    assert_eq!(read(&folder, "m.xyz"), b"# cubelab-voxels 1\n# resolution 3\n1 0 1\n");
    assert_eq!(folder.run("bots check --target m.xyz t --json").json()["valid"], true);
    folder.run("bots convert m.xyz m.xyz.gz");
    folder.run("bots convert m.xyz.gz back.mdl");
    assert_eq!(read(&folder, "back.mdl"), MODEL);

    folder.run("bots convert - floating.xyz");
    assert!(read(&folder, "floating.xyz").ends_with(b"\n0 1 0\n"));
    folder.run("bots convert - grounded.mdl --floating tie");
    assert_eq!(read(&folder, "grounded.mdl"), MODEL);
}

#[test]
fn a_trace_converted_to_xyz_still_gets_its_other_form() {
    let folder = Folder::with(&[("stdin", &TRACE), ("cut.nbt", &TRACE[..1]), ("cut.mdl", &MODEL[..3])]);
    for input in ["-", "cut.nbt"] {
        folder.run(&format!("bots convert {input} out.xyz"));
        assert!(read(&folder, "out.xyz").starts_with(b"cubelab-trace 1\n1: Fill <1,0,1>\n"));
        fs::remove_file(folder.0.path().join("out.xyz")).unwrap();
    }
    folder.run("bots convert cut.mdl out.xyz").assert_fails(1, "the model is truncated");
}
