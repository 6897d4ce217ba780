//! The command line.

use std::path::PathBuf;

pub const USAGE: &str = "\
usage: oxide-mir-export --output FILE --arch ARCH [--crate NAME] [--user METADATA]... -- RUSTC_ARGUMENTS

  --output FILE     the JSON file to write
  --arch ARCH       the GPU architecture to record, such as sm_90
  --crate NAME      the crate name to record; by default that of the crate compiled
  --user METADATA   the .rmeta file of a dependency that is the user's own code";

pub struct Options {
    pub output: PathBuf,
    pub arch: String,
    pub crate_name: Option<String>,
    pub user_crates: Vec<PathBuf>,
    pub rustc_arguments: Vec<String>,
}

impl Options {
    pub fn parse(mut arguments: impl Iterator<Item = String>) -> Result<Self, String> {
        let (mut output, mut arch, mut crate_name, mut user_crates) = (None, None, None, Vec::new());
        while let Some(flag) = arguments.next().filter(|flag| flag != "--") {
            let mut value = || arguments.next().ok_or_else(|| format!("`{flag}` needs a value"));
            match flag.as_str() {
                "--output" => output = Some(value()?.into()),
                "--arch" => arch = Some(value()?),
                "--crate" => crate_name = Some(value()?),
                "--user" => user_crates.push(value()?.into()),
                _ => return Err(format!("unknown option `{flag}`")),
            }
        }
        Ok(Self {
            output: output.ok_or("`--output` is missing")?,
            arch: arch.ok_or("`--arch` is missing")?,
            crate_name,
            user_crates,
            rustc_arguments: arguments.collect(),
        })
    }
}
