use crate::naive::{Naive, grounded};
use cubelab::nanobots::planners::{Planner, plan};
use cubelab::nanobots::{Matrix, Problem, Region, Voxel, count_hollows, find_defect, gallery, read_mdl, write_mdl};
use proptest::prelude::*;

/// The grounded part of some noise that keeps off the reserved faces.
fn well_formed(resolution: i32, noise: &[bool]) -> Matrix {
    let room = Region::between(Voxel::new(1, 0, 1), Voxel::new(resolution - 2, resolution - 2, resolution - 2));
    let full = grounded(&room.voxels().zip(noise).filter(|(_, is_full)| **is_full).map(|(voxel, _)| voxel).collect());
    Matrix::from_fn(resolution, |voxel| full.contains(&voxel))
}

fn noise() -> impl Strategy<Value = Vec<bool>> {
    prop::collection::vec(prop::bool::weighted(0.6), 0..300)
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn sweep_solves_any_well_formed_problem(resolution in 3..9, from in noise(), to in noise()) {
        let [from, to] = [from, to].map(|noise| Some(well_formed(resolution, &noise)));
        for (source, target) in [(None, to.clone()), (from.clone(), None), (from, to)] {
            let problem = Problem::new(source, target).unwrap();
            let plan = plan(&problem, Planner::Sweep).unwrap();
            prop_assert_eq!(Naive::run(&problem, &plan.trace), Ok((plan.summary.energy, plan.summary.steps)));
        }
    }

    #[test]
    fn models_survive_a_file(resolution in 1..70, noise in noise()) {
        let mut noise = noise.into_iter().chain([true]).cycle();
        let model = Matrix::from_fn(resolution, |_| noise.next().unwrap());
        prop_assert!(read_mdl(&write_mdl(&model)).unwrap().matrix == model);
    }
}

#[test]
fn the_file_lists_z_fastest_then_y_then_x() {
    let model = read_mdl(&[2, 0b0001_0110]).unwrap().matrix;
    assert_eq!(model.voxels().collect::<Vec<_>>(), [Voxel::new(0, 0, 1), Voxel::new(1, 0, 0), Voxel::new(0, 1, 0)]);
}

#[test]
fn an_extended_model_lists_bots() {
    let model = read_mdl(&[2, 1, 7, 1, 1, 0, 3, 0, 1, 1]).unwrap();
    let bots: Vec<_> = model.bots.iter().map(|bot| (bot.id, bot.position)).collect();
    assert_eq!((model.matrix.count(), bots), (1, vec![(3, Voxel::new(0, 1, 1)), (7, Voxel::new(1, 1, 0))]));
    for wrong in [&[2, 1, 7, 1, 1][..], &[2, 1, 0, 1, 1, 0], &[2, 1, 7, 2, 1, 0]] {
        assert!(read_mdl(wrong).unwrap_err().to_string().contains("not a list of bots"));
    }
}

#[test]
fn every_gallery_model_can_be_built() {
    for entry in &gallery::ENTRIES {
        let model = entry.generate();
        assert!(model.count() > 200 && model.bounds().unwrap().max.y > model.resolution() / 2, "{}", entry.name);
        plan(&Problem::new(None, Some(model)).unwrap(), Planner::Sweep).unwrap();
    }
}

/// Links and saved traces name a gallery model, so its shape is part of their format.
#[test]
fn the_gallery_s_shapes_are_the_released_ones() {
    // Hashes of the `.mdl` files that commit cfffee8 generates.
    let released: [u32; 15] = [
        0x2485_8a4e,
        0x6463_0e41,
        0xbdb0_2e50,
        0x9391_a2da,
        0xbe74_d9ef,
        0x33ce_f352,
        0x8533_6a30,
        0xff2d_ba9e,
        0x478a_21f3,
        0xa63a_0a77,
        0x3cbd_10f9,
        0x4798_554e,
        0x994a_081a,
        0x835d_4cfb,
        0x3ae3_b664,
    ];
    for (entry, hash) in gallery::ENTRIES.iter().zip(released) {
        let bytes = [entry.resolution, 12, 33, 58].into_iter().flat_map(|side| write_mdl(&entry.generate_at(side)));
        assert_eq!(
            bytes.fold(0u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into())),
            hash,
            "{}",
            entry.name
        );
    }
}

#[test]
fn every_gallery_model_has_several_materials_and_one_for_each_voxel() {
    for entry in &gallery::ENTRIES {
        let model = entry.model_at(entry.resolution);
        assert!(model.matrix == entry.generate() && (2..=255).contains(&model.palette.len()), "{}", entry.name);
        assert!(model.matrix.voxels().all(|voxel| model.colour(model.tone(voxel)).is_some()), "{}", entry.name);
    }
}

#[test]
fn a_cavity_open_only_to_the_floor_is_a_hollow() {
    let block = Region::between(Voxel::new(1, 0, 1), Voxel::new(5, 4, 5));
    let hollows = |holes: &[Voxel]| count_hollows(&Matrix::from_fn(7, |at| block.contains(at) && !holes.contains(&at)));
    assert_eq!(hollows(&[Voxel::new(1, 0, 1), Voxel::new(3, 4, 3)]), 0);
    assert_eq!(hollows(&[Voxel::new(3, 0, 3)]), 1);
    assert_eq!(hollows(&[Voxel::new(2, 2, 2), Voxel::new(2, 2, 4), Voxel::new(3, 2, 3)]), 3);
}

#[test]
fn ill_formed_models_are_refused_with_their_cause() {
    for (voxel, cause) in [
        (
            Voxel::new(0, 0, 2),
            "touches a side or the top of the cube, which the bots need free (1 voxel, at (0, 0, 2))",
        ),
        (Voxel::new(2, 4, 2), "touches a side or the top"),
        (Voxel::new(2, 0, 4), "touches a side or the top"),
        (Voxel::new(2, 1, 2), "not joined to the floor (1 voxel, at (2, 1, 2))"),
    ] {
        let model = Matrix::from_fn(5, |at| at == voxel);
        assert!(find_defect(&model).is_some());
        let message = plan(&Problem::new(None, Some(model)).unwrap(), Planner::Sweep).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
