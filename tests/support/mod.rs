//! Finds the reference data, which is other people's and so lives outside the repository.

use std::io::Write;
use std::path::PathBuf;

/// The reference folder called `name`. Without it, says that the calling test is skipped.
pub fn reference(name: &str) -> Option<PathBuf> {
    let beside_checkout = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../shared/data");
    let folder = std::env::var_os("CUBELAB_DATA").map_or_else(beside_checkout, PathBuf::from).join(name);
    if !folder.is_dir() {
        let test = std::thread::current().name().unwrap_or("test").to_owned();
        // Written directly, because the test runner hides what a passing test prints.
        let notice = format!("SKIPPED {test}: no reference data in {}\n", folder.display());
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
        return None;
    }
    Some(folder)
}
