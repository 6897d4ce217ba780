//! The commands, and their help.

mod clean;
mod doctor;
mod inspect;
mod new;
mod run;

use std::process::ExitCode;

use crate::cargo::Build;
use crate::cli::{Options, Request};
use crate::error::{Error, Result};
use crate::files;

pub struct Subcommand {
    pub name: &'static str,
    about: &'static str,
    /// What follows the name in its usage line.
    usage: &'static str,
    pub flags: &'static [Flag],
    /// The name under which a word that is no flag is kept.
    pub operand: Option<&'static str>,
    /// Whether it takes the device flags.
    pub builds: bool,
    pub starts_program: bool,
    run: fn(Options) -> Result<()>,
}

pub struct Flag {
    pub name: &'static str,
    /// Empty for a switch.
    pub value: &'static str,
    about: &'static str,
}

const fn flag(name: &'static str, value: &'static str, about: &'static str) -> Flag {
    Flag { name, value, about }
}

const fn command(name: &'static str, about: &'static str, run: fn(Options) -> Result<()>) -> Subcommand {
    Subcommand {
        name,
        about,
        usage: "[FLAGS]",
        flags: &[],
        operand: None,
        builds: true,
        starts_program: false,
        run,
    }
}

const fn starter(name: &'static str, about: &'static str, run: fn(Options) -> Result<()>) -> Subcommand {
    Subcommand { usage: "[FLAGS] [-- ARGUMENTS]", starts_program: true, ..command(name, about, run) }
}

pub static COMMANDS: &[Subcommand] = &[
    Subcommand {
        usage: "FOLDER [--name NAME]",
        flags: &[flag("--name", "NAME", "The package's name. Default: the folder's")],
        operand: Some("FOLDER"),
        builds: false,
        ..command("new", "Creates a program with a kernel and a test", new::new)
    },
    command("build", "Builds, embeds the PTX, and writes it beside Cargo.toml", build),
    starter("run", "Builds a program, and runs it in its package's folder", run::run),
    Subcommand {
        usage: "[FLAGS] [FILTER] [-- ARGUMENTS]",
        ..command("test", "Builds and runs the tests", |options| test("test", options))
    },
    Subcommand {
        usage: "[FLAGS] [FILTER] [-- ARGUMENTS]",
        ..command("bench", "Builds and runs the benchmarks", |options| test("bench", options))
    },
    Subcommand {
        usage: "[FLAGS] [KERNEL]",
        flags: &[flag("--kernel", "KERNEL", "Only this kernel, or the instances of this generic one")],
        operand: Some("--kernel"),
        ..command(
            "inspect",
            "Prints the PTX, with each kernel's registers, spills and memory",
            inspect::inspect,
        )
    },
    Subcommand {
        flags: &[
            flag("--print", "", "Prints each artifact, and not only its path"),
            flag("--stage", "LABEL", "Prints the artifacts of this stage alone"),
            flag("--out", "FOLDER", "Copies the artifacts there"),
        ],
        ..command("pipeline", "Shows what each stage made, from MIR to PTX", inspect::pipeline)
    },
    Subcommand {
        flags: &[flag("--tool", "TOOL", "memcheck (default), racecheck, synccheck or initcheck")],
        ..starter(
            "sanitize",
            "Runs a program under compute-sanitizer, or the emulator's checks",
            run::sanitize,
        )
    },
    Subcommand {
        flags: &[flag("--tui", "", "Starts cuda-gdb's text interface")],
        ..starter("debug", "Runs a program under cuda-gdb, with line tables", run::debug)
    },
    command("check", "Runs `cargo check` with the pinned Rust", |options| {
        Build::new(options)?.pass_through("check")
    }),
    command("clippy", "Runs `cargo clippy` with the pinned Rust", |options| {
        Build::new(options)?.pass_through("clippy")
    }),
    Subcommand {
        builds: false,
        ..command("clean", "Runs `cargo clean`, and removes the PTX files", clean::clean)
    },
    Subcommand {
        usage: "[--install]",
        flags: &[flag("--install", "", "First fetches the tools that are missing")],
        builds: false,
        ..command(
            "doctor",
            "Checks the tools and the device, and launches a kernel on each backend",
            doctor::doctor,
        )
    },
];

const BUILD_FLAGS: &[Flag] = &[
    flag(
        "--arch",
        "sm_NN",
        "Default: CUDA_OXIDE_TARGET, or the config's, or the local GPU's; the emulator is sm_90",
    ),
    flag("--backend", "NAME", "llc or nvvm. Default: OXIDE_BACKEND, or llc"),
    flag("--no-fmad", "", "Fuses no multiply and add, except in `mul_add`"),
    flag("--lineinfo", "", "Maps each instruction to its Rust line"),
    flag("--emit-nvvm-ir", "", "Makes <crate>.ll NVVM IR, and writes <crate>.target and <crate>.options"),
    flag("--pipeline", "FILE", "An oxide-pipeline config to compile device code with"),
    flag("--winners", "FILE", "Takes each kernel from its winning variant in this record"),
    flag("--set", "NAME=VALUE", "Changes a setting, or STAGE.OPTION; may be repeated"),
    flag("--debug", "", "Cargo's dev profile. Default: release"),
];

pub fn help(command: Option<&Subcommand>) -> String {
    let Some(command) = command else {
        let rows: String =
            COMMANDS.iter().map(|command| format!("  {:10}{}\n", command.name, command.about)).collect();
        let about = env!("CARGO_PKG_DESCRIPTION");
        return format!(
            "{about}\n\nUsage: cargo oxide COMMAND [FLAGS]\n\n{rows}\nEach command takes --help.\n"
        );
    };
    let mut text = format!("{}\n\nUsage: cargo oxide {} {}\n\n", command.about, command.name, command.usage);
    for Flag { name, value, about } in
        command.flags.iter().chain(if command.builds { BUILD_FLAGS } else { &[] })
    {
        text += &format!("  {:20}{about}\n", format!("{name} {value}"));
    }
    if command.builds {
        text += "\nOther flags go to cargo, such as -p, --bin, --example, --features and --profile.\n";
    }
    text
}

pub fn dispatch(request: Request) -> Result<ExitCode> {
    match request {
        Request::Help(command) => files::print(&help(command)),
        Request::Version => files::print(&format!("cargo-oxide {}\n", env!("CARGO_PKG_VERSION"))),
        Request::Run(command, options) => (command.run)(*options),
    }?;
    Ok(ExitCode::SUCCESS)
}

/// For a command that hands nothing on to another program.
fn refuse_unknown<'a>(mut words: impl Iterator<Item = &'a std::ffi::OsString>) -> Result<()> {
    words.next().map_or(Ok(()), |word| Err(Error::usage(format!("unexpected argument `{}`", word.display()))))
}

fn build(options: Options) -> Result<()> {
    refuse_unknown(options.cargo.trailing.iter())?;
    Build::new(options)?.build().map(drop)
}

fn test(subcommand: &str, options: Options) -> Result<()> {
    let build = Build::new(options)?;
    // Tests may open the PTX files, so those are written first.
    if !build.has_flag("--doc") {
        build.build_tests(subcommand)?;
    }
    build.pass_through(subcommand)
}
