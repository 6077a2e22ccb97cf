//! What has been released, and what the manual says. Names may be added here, but none may go.

use crate::{Folder, MODEL, TRACE};
use serde_json::Value;
use std::fs;
use std::path::Path;

const FLAGS: [(&str, &str); 12] = [
    ("expogo", "--to --explain --json"),
    ("tiles move", "--game --merge --json"),
    ("tiles max", "--family --cells --json"),
    ("tiles change", "--family --coins --json"),
    ("tiles solve", "--game --merge --size --json"),
    ("tiles hint", "--game --merge --move-ms --json"),
    ("tiles autoplay", "--game --merge --size --games --seed --move-ms --max-moves --json"),
    ("bots check", "--source --target --lightning --profile --json"),
    ("bots plan", "--source --target --lightning --planner --bots --seconds --attempts --seed -o --output --json"),
    ("bots inspect", "--json"),
    ("bots convert", "--word --resolution --up --fill --floating --json"),
    ("bots bench", "--only --planner --bots --seconds --attempts --seed --records --standings -o --output --json"),
];

/// A call, where an object is in its JSON, and that object's keys.
const KEYS: [(&str, &str, &str); 20] = [
    ("tiles max --family squares --cells 3", "", "max_total"),
    ("tiles max --family primes --cells 9", "", "max_total at_least"),
    ("tiles change --family squares 12", "", "greedy optimal"),
    ("tiles solve --size 2", "", "positions expected_score max_total chances"),
    ("tiles hint 2,2/0,4", "", "best exact moves"),
    ("tiles hint 2,2/0,4", "/moves/left", "expected_score chances"),
    ("tiles hint --game threes 1,2/0,3", "/moves/left", "rank risk"),
    ("tiles autoplay --size 2 --move-ms 0", "/games/0", "score max_tile moves"),
    ("bots check --target m.mdl t", "", "valid energy steps high_steps max_bots"),
    ("bots check --target m.mdl t --profile", "/profile", "bot_steps work bots high planner"),
    ("bots check --target m.mdl t --profile", "/profile/bot_steps", "working flying waiting mustering"),
    ("bots check --target m.mdl t --profile", "/profile/work", "voxel line plane box"),
    ("bots check --target m.mdl t --profile", "/profile/bots/0", "id working flying waiting mustering"),
    ("bots check --target m.mdl t --profile", "/profile/high", "needed needless needless_energy needed_steps"),
    ("bots check --target m.mdl t --profile", "/profile/planner", "energy steps ratio"),
    ("bots check --source m.mdl t", "", "valid step error"),
    ("bots plan --target m.mdl --seconds 0 -o out", "", "valid energy steps high_steps max_bots"),
    ("bots inspect m.mdl", "", "resolution voxels well_formed hollows"),
    ("bots bench p.zip --seconds 0", "", "problems means records_beaten score rank"),
    ("bots bench p.zip --seconds 0", "/problems/0", "problem valid energy steps high_steps max_bots ratio seconds"),
];

#[test]
fn every_released_command_has_its_flags_help_and_a_version() {
    let folder = Folder::with(&[]);
    for (call, flags) in FLAGS {
        let help = folder.run(&format!("{call} --help")).out;
        let words: Vec<&str> = help.split([' ', '\n', ',', ']']).collect();
        assert!(help.contains(&format!("Usage: cubelab {call}")));
        flags.split(' ').for_each(|flag| assert!(words.contains(&flag), "{call} {flag}"));
        assert!(folder.run(&format!("{call} --version")).out.trim().ends_with(env!("CARGO_PKG_VERSION")));
    }
}

#[test]
fn the_json_keeps_every_released_key() {
    let folder = Folder::with(&[("m.mdl", &MODEL), ("t", &TRACE), ("p.zip", &crate::bench::zip(&[("m.mdl", &MODEL)]))]);
    for (call, place, keys) in KEYS {
        let json: Value = folder.run(&format!("{call} --json")).json();
        keys.split(' ').for_each(|key| assert!(json.pointer(&format!("{place}/{key}")).is_some(), "{call}: {key}"));
    }
}

/// Each page's `console` blocks run in one folder. A line that is only `…` stands for the rest of the output.
#[test]
fn every_session_in_the_manual_prints_what_it_shows() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut count = 0;
    for page in pages.chain([root.join("README.md")]) {
        let (text, folder) = (fs::read_to_string(&page).unwrap(), Folder::with(&[]));
        let blocks = text.split("```console").skip(1).filter_map(|rest| rest.split("\n```").next());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
            let printed = folder.shell(line);
            let is_same =
                shown.strip_suffix('…').map_or(printed.trim_end() == shown, |start| printed.starts_with(start));
            assert!(is_same, "{}: {line} printed\n{printed}", page.display());
            count += 1;
        }
    }
    assert!(count >= 15, "only {count} examples");
}

#[test]
fn the_manual_s_sample_of_each_format_opens() {
    let page = include_str!("../../docs/formats.md");
    let sample = |start: &str| page.split("```\n").find(|block| block.starts_with(start)).unwrap();
    let folder =
        Folder::with(&[("trace", sample("cubelab-trace").as_bytes()), ("model", sample("voxels~").as_bytes())]);
    assert_eq!(
        folder.shell("cubelab bots convert trace t.nbt && cubelab bots convert t.nbt t.txt && wc -l <t.txt").trim(),
        "4"
    );
    assert!(folder.shell("cubelab bots convert model m.mdl && cubelab bots inspect m.mdl").contains("voxels       6"));
    assert_eq!(cubelab::tiles::History::open(sample("1~")).unwrap().progress(), (8, 8));
}
