//! The command line.

use std::path::PathBuf;

pub const USAGE: &str = "\
usage: oxide-mir-export --output FILE --arch ARCH [OPTIONS] [PROGRAM] -- RUSTC_ARGUMENTS

  --output FILE     the JSON file to write
  --arch ARCH       the GPU architecture to record, such as sm_90
  --crate NAME      the crate name to record; by default that of the crate compiled
  --user METADATA   the .rmeta file of a dependency that is the user's own code
  --sources FILE    the JSON file in which to write each kernel's Rust text
  --root FOLDER     what the file names in it are relative to

PROGRAM, if the arguments are cargo's for a crate with both host and device code:
  --program FILE    the JSON file in which to list the crates that have device code
  --cfgs TEXT       what rustc prints for these arguments and `--print=cfg`
  --kernels-of DEP  the dependency whose module to write, by name or metadata file
  --not-user NAME   a path dependency that is not the user's own code";

pub struct Options {
    pub output: PathBuf,
    pub arch: String,
    pub crate_name: Option<String>,
    pub user_crates: Vec<PathBuf>,
    pub sources: Option<PathBuf>,
    pub source_root: PathBuf,
    pub program: Option<Program>,
    pub rustc_arguments: Vec<String>,
}

#[derive(Default)]
pub struct Program {
    pub crate_list: PathBuf,
    pub cfgs: String,
    pub kernels_of: Option<String>,
    pub not_user: Vec<String>,
}

impl Options {
    pub fn parse(mut arguments: impl Iterator<Item = String>) -> Result<Self, String> {
        let (mut output, mut arch, mut crate_name, mut user_crates) = (None, None, None, Vec::new());
        let (mut sources, mut source_root) = (None, PathBuf::new());
        let mut program: Option<Program> = None;
        while let Some(flag) = arguments.next().filter(|flag| flag != "--") {
            let mut value = || arguments.next().ok_or_else(|| format!("`{flag}` needs a value"));
            match flag.as_str() {
                "--output" => output = Some(value()?.into()),
                "--arch" => arch = Some(value()?),
                "--crate" => crate_name = Some(value()?),
                "--user" => user_crates.push(value()?.into()),
                "--sources" => sources = Some(value()?.into()),
                "--root" => source_root = value()?.into(),
                "--program" => program.get_or_insert_default().crate_list = value()?.into(),
                "--cfgs" => program.get_or_insert_default().cfgs = value()?,
                "--kernels-of" => program.get_or_insert_default().kernels_of = Some(value()?),
                "--not-user" => program.get_or_insert_default().not_user.push(value()?),
                _ => return Err(format!("unknown option `{flag}`")),
            }
        }
        Ok(Self {
            output: output.ok_or("`--output` is missing")?,
            arch: arch.ok_or("`--arch` is missing")?,
            crate_name,
            user_crates,
            sources,
            source_root,
            program,
            rustc_arguments: arguments.collect(),
        })
    }
}
