use crate::{boxes, import, region, seeded};
use cubelab::nanobots::editor::{Draft, Outlook, Stroke, open_room};
use cubelab::nanobots::import::Settings;
use cubelab::nanobots::{
    Edit, Matrix, ModelTextError, Sculpture, Voxel, count_hollows, read_model_text, write_model_text,
};
use proptest::prelude::*;

fn stroke(edit: Edit, min: [i32; 3], max: [i32; 3]) -> Stroke {
    Stroke { edit, region: region(min, max), mirrors: [false; 2] }
}

#[test]
fn the_outlook_tells_sound_strokes_from_the_rest() {
    let mut draft = Draft::new(Matrix::empty(8).into());
    draft.apply(stroke(Edit::Fill, [3, 0, 3], [3, 2, 3]));
    for (edit, at, outlook) in [
        (Edit::Fill, [5, 0, 5], Outlook::Sound),
        (Edit::Fill, [4, 2, 3], Outlook::Sound),
        (Edit::Fill, [4, 2, 4], Outlook::Floats),
        (Edit::Fill, [0, 0, 3], Outlook::Reserved),
        (Edit::Fill, [3, 7, 3], Outlook::Reserved),
        (Edit::Fill, [3, 1, 3], Outlook::Idle),
        (Edit::Void, [3, 2, 3], Outlook::Sound),
        (Edit::Void, [3, 1, 3], Outlook::Floats),
    ] {
        assert_eq!(draft.outlook(stroke(edit, at, at)), outlook, "{edit:?} {at:?}");
    }
}

#[test]
fn two_voxels_seal_the_open_room() {
    let mut draft = Draft::new(open_room());
    assert_eq!(draft.sculpture().matrix.hollows().count(), 0);
    draft.apply(stroke(Edit::Fill, [7, 0, 4], [7, 1, 4]));
    assert_eq!((draft.sculpture().matrix.hollows().count(), count_hollows(&draft.sculpture().matrix)), (5 * 4 * 5, 1));
}

#[test]
fn version_1_of_the_text_still_opens() {
    let sculpture = read_model_text(include_str!("../fixtures/model-text-v1.txt")).unwrap();
    assert_eq!(sculpture.matrix, Matrix::from_fn(5, |voxel| region([1, 0, 1], [2, 0, 3]).contains(voxel)));
    let colours = [[1, 0, 3], [2, 0, 1]].map(|at| sculpture.colour(sculpture.tone(at.into())));
    assert_eq!(colours, [Some([255, 128, 0]), None]);
    assert_eq!(import(include_bytes!("../fixtures/model-text-v1.txt"), Settings::default()), sculpture.matrix);
    assert_eq!(read_model_text("voxels~2~anything").unwrap_err(), ModelTextError::Version(2));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn strokes_match_a_naive_painter_and_undo_to_the_start(
        strokes in prop::collection::vec((any::<bool>(), [0..9, 0..9, 0..9], [0..9, 0..9, 0..9], any::<[bool; 2]>()), 1..9),
    ) {
        let mut draft = Draft::new(Matrix::empty(9).into());
        let mut states = vec![Matrix::empty(9)];
        for (fills, a, b, mirrors) in strokes {
            let images = |at: i32, is_on: bool| [at, if is_on { 8 - at } else { at }];
            let before = states.last().unwrap();
            let expected = Matrix::from_fn(9, |at @ Voxel { x, y, z }| {
                let is_hit = images(x, mirrors[0]).iter().any(|&x| images(z, mirrors[1]).iter().any(|&z| region(a, b).contains(Voxel { x, y, z })));
                if is_hit { fills && x % 8 > 0 && z % 8 > 0 && y < 8 } else { before.is_full(at) }
            });
            let edit = if fills { Edit::Fill } else { Edit::Void };
            prop_assert_eq!(draft.apply(Stroke { mirrors, ..stroke(edit, a, b) }), expected != *before);
            prop_assert_eq!(&draft.sculpture().matrix, &expected);
            states.push(expected);
        }
        states.dedup();
        for state in states.iter().rev().skip(1) {
            prop_assert!(draft.undo() && draft.sculpture().matrix == *state);
        }
        prop_assert!(!draft.undo());
        while draft.redo() {}
        prop_assert_eq!(&draft.sculpture().matrix, states.last().unwrap());
    }

    #[test]
    fn the_text_round_trips_and_no_cut_goes_unnoticed(model in prop_oneof![boxes(1..9), boxes(62..68)], cut in 0.0..1.0) {
        let mut sculpture = Sculpture::from(model.clone());
        sculpture.palette = vec![[1, 2, 3], [250, 0, 99]];
        model.voxels().for_each(|at| sculpture.fill(at, (at.y % 3) as u8));
        let text = write_model_text(&sculpture);
        prop_assert!(text.bytes().all(|letter| letter.is_ascii_alphanumeric() || b"-_~".contains(&letter)));
        let back = read_model_text(&text).unwrap();
        prop_assert!(back.matrix == model && back.palette == sculpture.palette);
        prop_assert!(model.voxels().all(|at| back.tone(at) == sculpture.tone(at)));
        prop_assert!(read_model_text(&text[..(cut * text.len() as f64) as usize]).is_err());
    }
}
