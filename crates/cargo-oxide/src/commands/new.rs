//! `new`.

use crate::cli::Options;
use crate::engine::Engine;
use crate::error::{Context, Error, Result};
use crate::{files, follow};

const DEPENDENCIES: [&str; 3] = ["cuda-core", "cuda-device", "cuda-host"];

/// Names that cargo refuses for a binary, or that a crate which the program links has already.
const TAKEN: [&str; 10] = [
    "build",
    "deps",
    "examples",
    "incremental",
    "alloc",
    "core",
    "std",
    "test",
    "cuda_bindings",
    "cuda_macros",
];

fn check_name(name: &str) -> Result<()> {
    let allowed = |letter: char| letter.is_ascii_alphanumeric() || letter == '-' || letter == '_';
    let same = |other: &&str| other.replace('-', "_") == name.replace('-', "_");
    let problem = if !name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') {
        "it must start with a letter"
    } else if !name.chars().all(allowed) {
        "it may have only letters, digits, `-` and `_`"
    } else if TAKEN.iter().chain(&DEPENDENCIES).any(same) {
        "that name is taken"
    } else {
        return Ok(());
    };
    Err(Error::usage(format!("`{name}` cannot name a package: {problem}")).help("choose another with --name"))
}

pub fn new(options: Options) -> Result<()> {
    super::refuse_unknown(options.cargo.arguments.iter().chain(&options.cargo.trailing))?;
    let given =
        options.own("FOLDER").ok_or_else(|| Error::usage("`new` needs a folder: cargo oxide new FOLDER"))?;
    let folder = std::path::absolute(&given).cannot(format_args!("resolve `{given}`"))?;
    if folder.exists() && (!folder.is_dir() || !files::entries(&folder).is_empty()) {
        return Err(Error::usage(format!("{given} exists, and is not an empty folder")));
    }
    let name = options
        .own("--name")
        .unwrap_or_else(|| folder.file_name().unwrap_or_default().to_string_lossy().into());
    check_name(&name)?;

    let crates = Engine::find()?.crates()?;
    let dependency = |name| follow::dependency(name, &crates);
    let manifest = format!(
        "[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2024\"\n\n[dependencies]\n{}\n\
         # Remove this to join a workspace in a folder above.\n[workspace]\n",
        DEPENDENCIES.map(dependency).concat()
    );
    let stem = name.replace('-', "_");
    let ignored: String =
        ["ptx", "ll", "target", "options"].map(|extension| format!("/{stem}.{extension}\n")).concat();

    files::make_folder(&folder.join("src"))?;
    files::write(&folder.join("Cargo.toml"), manifest)?;
    files::write(&folder.join(".gitignore"), format!("/target/\n{ignored}"))?;
    files::write(&folder.join("src/main.rs"), include_str!("../../template/main.rs"))?;
    // The versions that our crates were tested with. Cargo drops the rest.
    if let Ok(versions) = files::read(&crates.with_file_name("Cargo.lock")) {
        files::write(&folder.join("Cargo.lock"), versions)?;
    }
    eprintln!("{:>12} `{name}` in {given}; start it there with `cargo oxide run`", "Created");
    Ok(())
}
