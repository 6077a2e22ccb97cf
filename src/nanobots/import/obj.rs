//! Wavefront OBJ. tobj gets the vertices and faces only, so that nothing else in a file can stop it.

use super::mesh::{Mesh, Triangle, check_triangle_count, normal};
use super::{ImportError, Progress};
use std::borrow::Cow;
use std::io::Cursor;
use tobj::{LoadError, LoadOptions};

const FORMAT: &str = "OBJ";
/// The limit on point-in-ear tests for a whole file: enough for one concave face of about 10,000.
const MAX_EAR_TESTS: usize = 200_000_000;

pub(super) fn read(text: &str, progress: Progress) -> Result<Mesh, ImportError> {
    progress("Reading", 0.0);
    let geometry = geometry_of(text)?;
    progress("Reading", 0.3);
    let mut reader = Cursor::new(geometry.as_bytes());
    let loaded = tobj::load_obj_buf(&mut reader, &LoadOptions::default(), |_| Err(LoadError::OpenFileFailed));
    let (models, _) = loaded.map_err(|cause| {
        let line = geometry[..reader.position() as usize].matches('\n').count();
        let detail = match cause {
            LoadError::FaceVertexOutOfBounds => "a face names a vertex that is missing".to_owned(),
            LoadError::PositionParseError => format!("the vertex on line {line} is not three numbers"),
            _ => format!("the face on line {line} is not a list of vertex numbers"),
        };
        ImportError::Damaged { format: FORMAT, detail }
    })?;
    progress("Reading", 0.9);
    let (mut triangles, mut tests_left) = (Vec::new(), MAX_EAR_TESTS);
    for tobj::Model { mesh, .. } in &models {
        let positions = mesh.positions.as_chunks().0;
        let mut corners = mesh.indices.iter().map(|&index| positions[index as usize]).peekable();
        // A mesh of triangles alone lists no arities.
        let mut arities = mesh.face_arities.iter();
        while corners.peek().is_some() {
            let arity = arities.next().map_or(3, |&arity| arity as usize);
            triangulate(corners.by_ref().take(arity).collect(), &mut triangles, &mut tests_left)?;
        }
    }
    if triangles.is_empty() {
        return Err(ImportError::Nothing("the OBJ file has vertices but no faces; it may be truncated"));
    }
    Mesh::new(triangles, FORMAT)
}

fn without_comment(line: &str) -> &str {
    line.split_once('#').map_or(line, |(content, _)| content).trim_end()
}

/// Reduces the text to `v` with three coordinates and `f` with vertex numbers. Line numbers are kept, for messages.
fn geometry_of(text: &str) -> Result<String, ImportError> {
    let (mut geometry, mut triangles) = (String::with_capacity(text.len()), 0);
    let mut lines = text.split(if text.contains('\n') { '\n' } else { '\r' }).map(without_comment).zip(1..).peekable();
    while let Some((line, number)) = lines.next() {
        let (mut line, mut breaks) = (Cow::from(line), 1);
        while line.ends_with('\\')
            && let Some((more, _)) = lines.next()
        {
            line.to_mut().pop();
            line.to_mut().extend([" ", more]);
            breaks += 1;
        }
        let mut words = line.split_ascii_whitespace();
        if let Some(kind @ ("v" | "f")) = words.next() {
            geometry.push_str(kind);
            let numbers =
                words.take(if kind == "v" { 3 } else { usize::MAX }).filter_map(|word| word.split('/').next());
            let count = numbers.map(|number| geometry.extend([" ", number])).count();
            // Counted here, since tobj would first take gigabytes to hold them.
            triangles += if kind == "f" { count.max(3) - 2 } else { 0 };
            check_triangle_count(triangles)?;
            if count < 3 && lines.peek().is_none() {
                return Err(ImportError::Truncated {
                    format: FORMAT,
                    detail: format!("it stops within line {number}"),
                });
            }
        }
        geometry.extend(std::iter::repeat_n('\n', breaks));
    }
    Ok(geometry)
}

/// By ear clipping, since a fan would cover the notches of a concave face.
fn triangulate(
    mut corners: Vec<[f32; 3]>,
    triangles: &mut Vec<Triangle>,
    tests_left: &mut usize,
) -> Result<(), ImportError> {
    let area = |corners: Triangle| normal(corners.map(|corner| corner.map(f64::from)));
    let fan = |corners: &[[f32; 3]]| -> Vec<Triangle> {
        corners.windows(2).skip(1).map(|pair| [corners[0], pair[0], pair[1]]).collect()
    };
    if corners.len() > 3 {
        let facing =
            fan(&corners).into_iter().map(area).fold([0.0; 3], |sum, part| [0, 1, 2].map(|at| sum[at] + part[at]));
        let turn = |corners: Triangle| area(corners).iter().zip(facing).map(|(a, b)| a * b).sum::<f64>();
        let ear = |corners: &[[f32; 3]], at: usize| [0, 1, 2].map(|step| corners[(at + step) % corners.len()]);
        let is_concave = fan(&corners).into_iter().any(|triangle| turn(triangle) < 0.0);
        let (mut at, mut misses) = (0, 0);
        // A face that crosses itself runs out of ears, and the rest of it becomes a fan.
        while is_concave && corners.len() > 3 && misses < corners.len() {
            let too_intricate =
                || ImportError::TooLarge("its concave faces have too many corners; export triangles".into());
            *tests_left = tests_left.checked_sub(corners.len()).ok_or_else(too_intricate)?;
            let [a, b, c] = ear(&corners, at);
            let is_covered = |&point: &[f32; 3]| {
                ![a, b, c].contains(&point)
                    && [[c, a], [a, b], [b, c]].iter().all(|&[from, to]| turn([from, to, point]) >= 0.0)
            };
            if turn([a, b, c]) >= 0.0 && !corners.iter().any(is_covered) {
                triangles.push([a, b, c]);
                corners.remove((at + 1) % corners.len());
                misses = 0;
            } else {
                misses += 1;
            }
            at = (at + 1) % corners.len();
        }
    }
    triangles.extend(fan(&corners));
    Ok(())
}
