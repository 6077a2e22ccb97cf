//! Models as lines of `x y z`.

use crate::files::{kind_of, open_trace};
use crate::random_models::random_model;
use cubelab::nanobots::{Content, FileKind, FileName, Matrix, Role, open, write_voxel_list};

const FIXTURE: &str = include_str!("../fixtures/voxel-list-v1.xyz");
const GATE: [[i32; 3]; 5] = [[1, 0, 2], [3, 0, 2], [1, 1, 2], [2, 1, 2], [3, 1, 2]];

fn read(file: impl AsRef<[u8]>) -> Result<Matrix, String> {
    let model = open(file.as_ref(), Some(Role::Target)).and_then(Content::into_model);
    model.map(|model| model.matrix).map_err(|error| error.to_string())
}

fn gate(resolution: i32) -> Matrix {
    Matrix::from_fn(resolution, |voxel| GATE.contains(&voxel.into()))
}

fn written(matrix: &Matrix) -> String {
    let mut bytes = Vec::new();
    write_voxel_list(matrix, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn version_1_is_read_and_written() {
    assert_eq!((read(FIXTURE), written(&gate(6)).as_str()), (Ok(gate(6)), FIXTURE));
    assert_eq!(kind_of(FIXTURE.as_bytes()), Some(FileKind::VoxelList));
    assert_eq!(FileName::parse("gate_src.xyz.gz"), FileName { problem: "gate", role: Some(Role::Source) });
    assert!(open_trace(FIXTURE).unwrap_err().to_string().contains("a list of voxels (.xyz), not a trace"));
}

#[test]
fn any_matrix_comes_back_the_same() {
    let corners = Matrix::from_fn(250, |voxel| [voxel.x, voxel.y, voxel.z].iter().all(|at| at % 249 == 0));
    let random = (0..20).map(|seed| random_model(3 + seed as i32, seed));
    for matrix in random.chain([Matrix::empty(1), Matrix::from_fn(2, |_| true), corners]) {
        assert_eq!(read(written(&matrix)), Ok(matrix));
    }
}

#[test]
fn without_a_resolution_the_cube_is_the_smallest_with_a_margin() {
    for (text, resolution) in [("1 0 1", 3), ("0 0 0", 3), ("1 0 1\n1 7 2", 9), ("9 0 1", 11), ("1 0 249", 250)] {
        assert_eq!(read(text).unwrap().resolution(), resolution, "{text}");
    }
}

#[test]
fn it_is_read_as_people_and_programs_write_it() {
    let each = |line: fn([i32; 3]) -> String| GATE.map(line).concat();
    let plain = each(|[x, y, z]| format!("{x} {y} {z}\n"));
    for (text, resolution) in [
        (each(|[x, y, z]| format!("\t{x}\t{y}  {z} # a voxel\r\r")), 5),
        ("\u{feff}\"X\",\"Y\",\"Z\"\r\n,,\r\n".to_owned() + &each(|[x, y, z]| format!("{x},{y},{z},\r\n")), 5),
        (each(|[x, y, z]| format!("({x}, {y}, {z})\n[{x}; {y}; {z}]\n")), 5),
        (each(|[x, y, z]| format!("{x}.0 +{y} {z}.000000000000000000e+00\n")), 5),
        (format!("# the resolution is left out\n{plain}"), 5),
        (format!("Resolution: 8\n{plain}"), 8),
        (format!("{plain}#resolution=8"), 8),
        // With a first byte of 35, this is as long as an .mdl file.
        (format!("{FIXTURE:5361}"), 6),
    ] {
        assert_eq!(read(&text), Ok(gate(resolution)), "{text}");
    }
    let utf16: Vec<u8> = format!("\u{feff}{FIXTURE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(utf16), Ok(gate(6)));
}

#[test]
fn a_mistake_names_its_line() {
    for (text, message) in [
        ("1 0 1\r\n\r\n2 0", "line 3: expected three numbers, x y z, but found \"2 0\""),
        ("1 0 1 ff8000", "line 1: expected three numbers"),
        ("My first model\n1 0 1", "line 1: expected three numbers, x y z, but found \"My first model\""),
        ("z,y,x\n1,0,2", "line 1: expected three numbers"),
        ("1 0 1\r1 0.5 1", "line 2: \"0.5\" is not a whole number from 0 to 249"),
        ("1 0 1\n-1 0 1", "line 2: \"-1\" is not"),
        ("1 0 250", "line 1: \"250\" is not"),
        ("1 0 1\n1 NaN 1", "line 2: \"NaN\" is not"),
        ("1 0 1\n1 4 1\n# resolution 4", "line 2: (1, 4, 1) is outside the cube, since at resolution 4"),
        ("# resolution 251\n1 0 1", "line 1: the resolution must be a whole number from 1 to 250, not \"251\""),
        ("# resolution 4\n1 0 1\n# resolution 5", "line 3: the resolution was given as 4 already"),
        ("# cubelab-voxels 2\n1 0 1", "line 1: this is version \"2\""),
        ("# cubelab-voxels 1\n", "no voxels and no resolution"),
    ] {
        let found = read(text).unwrap_err();
        assert!(found.contains(message), "{text}: {found}");
    }
}
