//! `inspect` and `pipeline`: showing what a build made.

use std::path::Path;

use serde::Deserialize;

use crate::cargo::Build;
use crate::cli::Options;
use crate::engine::{self, Report};
use crate::error::{Context, Error, Result};
use crate::files;
use crate::session::Session;
use crate::unit::Module;

/// ptx-assemble's output `resources`.
#[derive(Deserialize)]
struct Resources {
    arch: String,
    kernels: Vec<Kernel>,
}

#[derive(Deserialize)]
struct Kernel {
    name: String,
    registers: u64,
    spill_store_bytes: u64,
    spill_load_bytes: u64,
    stack_bytes: u64,
    shared_bytes: u64,
}

fn build(options: Options) -> Result<(Session, Vec<Module>)> {
    super::refuse_unknown(options.cargo.trailing.iter())?;
    let build = Build::new(options)?;
    let modules = build.build()?.modules;
    if modules.is_empty() {
        return Err(Error::failed("nothing that was built has device code")
            .help("a generic kernel has code only where a program launches it"));
    }
    Ok((build.session, modules))
}

/// Each entry's name and text. It ends at the first `}` in column 0.
fn entries(ptx: &str) -> impl Iterator<Item = (&str, &str)> {
    const START: &str = "\n.visible .entry ";
    ptx.match_indices(START).filter_map(|(start, _)| {
        let text = &ptx[start + 1..];
        let name = ptx[start + START.len()..].split(['(', '\n']).next()?.trim();
        Some((name, &text[..text.find("\n}")? + 2]))
    })
}

fn is_named(entry: &str, kernel: &str) -> bool {
    entry.strip_prefix(kernel).is_some_and(|rest| rest.is_empty() || rest.starts_with("_TID_"))
}

fn resources(session: &Session, module: &Module) -> Result<Resources> {
    let folder = files::scratch(&session.folder.join("inspect"));
    files::make_folder(&folder)?;
    let config = folder.join("inspect.yaml");
    engine::write_config_for(&config, &module.ptx, "ptx", "ptx-assemble")?;
    let resources =
        Report::of(session.engine.run_command(&config, &folder.join("out")).arg("--set=sass=false"))
            .and_then(|report| {
                let report = report.checked()?;
                let resources = report.artifact("ptx-assemble", |output| output.name == "resources");
                files::read_json(
                    &resources.ok_or_else(|| Error::failed("ptx-assemble reported no resources"))?.path,
                )
            });
    files::remove(&folder)?;
    resources
}

/// The table is a comment, so that the output for a whole module is still PTX.
fn table(resources: &Resources, shown: impl Fn(&str) -> bool) -> String {
    let kernels: Vec<_> = resources.kernels.iter().filter(|kernel| shown(&kernel.name)).collect();
    let title = format!("kernel on {}", resources.arch);
    let width = kernels.iter().map(|kernel| kernel.name.len()).fold(title.len(), usize::max);
    let mut text =
        format!("// {title:width$}  registers  spill stores  spill loads  stack bytes  shared bytes\n");
    for Kernel {
        name,
        registers,
        spill_store_bytes: stores,
        spill_load_bytes: loads,
        stack_bytes,
        shared_bytes,
    } in kernels
    {
        text += &format!(
            "// {name:width$}  {registers:9}  {stores:12}  {loads:11}  {stack_bytes:11}  {shared_bytes:12}\n"
        );
    }
    text
}

pub fn inspect(options: Options) -> Result<()> {
    let kernel = options.own("--kernel");
    let shown = |entry: &str| kernel.as_ref().is_none_or(|kernel| is_named(entry, kernel));
    let (session, modules) = build(options)?;
    let mut names = Vec::new();
    for module in &modules {
        let ptx = files::read(&module.ptx)?;
        names.extend(entries(&ptx).map(|(name, _)| name.to_owned()));
        let text = match kernel {
            Some(_) => {
                entries(&ptx).filter(|(name, _)| shown(name)).map(|(_, text)| format!("{text}\n")).collect()
            }
            None => ptx,
        };
        if text.is_empty() {
            continue;
        }
        files::print(&format!("// crate {}\n{text}\n", module.krate.name))?;
        // PTX that calls another module cannot be assembled alone, and is still worth seeing.
        match resources(&session, module) {
            Ok(resources) => files::print(&table(&resources, shown))?,
            Err(error) => {
                eprint!("warning: ptxas gave no resources for `{}`\n{}", module.krate.name, error.text)
            }
        }
    }
    match &kernel {
        Some(kernel) if !names.iter().any(|name| shown(name)) => {
            Err(Error::usage(format!("there is no kernel `{kernel}`"))
                .help(format!("there are: {}", names.join(", "))))
        }
        _ => Ok(()),
    }
}

fn copy_into(folder: &Path, file: &Path) -> Result<std::path::PathBuf> {
    let copy = folder.join(file.file_name().unwrap_or_default());
    files::make_folder(folder)?;
    files::write(&copy, std::fs::read(file).cannot(format_args!("read {}", file.display()))?)?;
    Ok(copy)
}

pub fn pipeline(options: Options) -> Result<()> {
    let (only, out) = (options.own("--stage"), options.own("--out"));
    let prints = only.is_some() || options.own("--print").is_some();
    let (_, modules) = build(options)?;
    let labels: Vec<_> = modules[0].stages.iter().map(|stage| stage.label.as_str()).collect();
    if let Some(label) = only.as_ref().filter(|label| !labels.contains(&label.as_str())) {
        return Err(
            Error::usage(format!("no stage `{label}` ran")).help(format!("these did: {}", labels.join(", ")))
        );
    }
    for Module { krate, stages, .. } in &modules {
        let name = format!("{}-{}", krate.kind(), krate.name);
        files::print(&format!("{name}\n"))?;
        for stage in stages.iter().filter(|stage| only.as_ref().is_none_or(|label| *label == stage.label)) {
            for output in &stage.outputs {
                let mut path = output.path.clone();
                if let Some(out) = &out {
                    let folder = Path::new(out).join(&name).join(&stage.label);
                    path = copy_into(&folder, &path)?;
                    output.manifest.iter().try_for_each(|manifest| copy_into(&folder, manifest).map(drop))?;
                }
                files::print(&format!(
                    "  {:6} {:13} {:13} {}\n",
                    stage.label,
                    stage.name,
                    output.kind,
                    path.display()
                ))?;
                // An artifact that is not text, such as a cubin, is only named.
                if let Some(text) = prints.then(|| files::read(&path).ok()).flatten() {
                    files::print(&format!("\n{}\n\n", text.trim_end()))?;
                }
            }
        }
    }
    Ok(())
}
