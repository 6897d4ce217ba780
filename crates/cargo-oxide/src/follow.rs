//! Keeps the dependencies that `new` wrote pointing at the engine's own crates, wherever it is installed now.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::cargo::toml_string;
use crate::error::Result;
use crate::files;

/// Ends each line that we may rewrite.
const MARK: &str = "# follows cargo oxide";

/// The line of a manifest that depends on the crate `name`.
pub fn dependency(name: &str, crates: &Path) -> String {
    format!("{name} = {{ path = {} }} {MARK}\n", toml_string(&crates.join(name)))
}

/// Updates `manifest`, those in the folders above it, and those that any of them names as a member or by path.
pub fn update(manifest: &Path, crates: &Path) -> Result<()> {
    let mut waiting: Vec<PathBuf> = manifest.ancestors().skip(1).map(Path::to_owned).collect();
    let mut seen = BTreeSet::new();
    while let Some(folder) = waiting.pop() {
        // Cargo reports a manifest that cannot be read.
        let Ok(file) = folder.join("Cargo.toml").canonicalize() else { continue };
        let (true, Ok(old)) = (seen.insert(file.clone()), files::read(&file)) else { continue };
        let mut new = String::new();
        for line in old.split_inclusive('\n') {
            if line.trim_end().ends_with(MARK) {
                new += &followed(line, crates).unwrap_or_else(|| line.to_owned());
            } else {
                new += line;
                waiting.extend(named_folders(line, &folder));
            }
        }
        if new != old {
            files::write(&file, new)?;
            eprintln!("{:>12} {} to use the crates in {}", "Updated", file.display(), crates.display());
        }
    }
    Ok(())
}

/// `line` with another path, and all else as the user left it.
fn followed(line: &str, crates: &Path) -> Option<String> {
    let (start, rest) = line.split_once("path = ")?;
    let mut values = serde_json::Deserializer::from_str(rest).into_iter::<PathBuf>();
    let path = crates.join(values.next()?.ok()?.file_name()?);
    path.exists().then(|| format!("{start}path = {}{}", toml_string(&path), &rest[values.byte_offset()..]))
}

/// Each quoted word as a folder, with a final `*` expanded. One that holds no manifest does no harm.
fn named_folders(line: &str, folder: &Path) -> impl Iterator<Item = PathBuf> {
    line.split(['"', '\'']).skip(1).step_by(2).flat_map(move |word| match word.strip_suffix("/*") {
        Some(parent) => files::entries(&folder.join(parent)),
        None => vec![folder.join(word)],
    })
}
