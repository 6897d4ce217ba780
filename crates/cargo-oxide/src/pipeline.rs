//! The engine config that compiles device code, and what the command line changes in it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use yaml_rust2::{Yaml, YamlLoader};

use crate::cli::DeviceOptions;
use crate::engine::{self, Engine};
use crate::error::{Context, Error, Result};
use crate::files;
use crate::gpu::Device;

#[derive(Hash, Serialize, Deserialize)]
pub struct Pipeline {
    pub config: PathBuf,
    /// Covers the text of the config and of those that it extends, and the files that they or a setting name.
    content: String,
    /// Each is a value for `--set`.
    pub settings: Vec<String>,
    pub arch: String,
    /// The label of frontend-mir.
    pub frontend: String,
    /// The label of the stage whose PTX is embedded.
    pub last: String,
    pub emit_nvvm_ir: bool,
    /// The label of the stage that `last` needs and that uses ptx-nvvm.
    pub nvvm: Option<String>,
    pub fma_contraction: bool,
}

/// A line of `oxide-pipeline graph`, such as `link  ptx-link  from llc, cuda -> cubin, ptx`.
struct Node<'a> {
    label: &'a str,
    name: &'a str,
    sources: Vec<&'a str>,
    makes_ptx: bool,
}

struct Graph<'a>(Vec<Node<'a>>);

impl<'a> Graph<'a> {
    fn parse(text: &'a str) -> Self {
        let node = |line: &'a str| {
            let (stage, kinds) = line.rsplit_once("->")?;
            let mut words = stage.split([' ', ',']).filter(|word| !word.is_empty());
            Some(Node {
                label: words.next()?,
                name: words.next()?,
                sources: words.skip(1).filter_map(|source| source.split('.').next()).collect(),
                makes_ptx: kinds.split(',').any(|kind| kind.trim() == "ptx"),
            })
        };
        Self(text.lines().filter_map(node).collect())
    }

    /// `node`, or a stage that it needs, that `wanted` accepts.
    fn upstream(&'a self, node: &'a Node, wanted: &impl Fn(&Node) -> bool) -> Option<&'a Node<'a>> {
        if wanted(node) {
            return Some(node);
        }
        let mut sources = self.0.iter().filter(|source| node.sources.contains(&source.label));
        sources.find_map(|source| self.upstream(source, wanted))
    }

    /// The last stage that makes PTX from the output of a stage that `wanted` accepts.
    fn last_ptx(&'a self, wanted: impl Fn(&Node) -> bool) -> Option<&'a Node<'a>> {
        self.0.iter().rfind(|node| node.makes_ptx && self.upstream(node, &wanted).is_some())
    }
}

/// Adds the content of each file that a value names.
fn named_files(value: &Yaml, folder: &Path, contents: &mut Vec<Vec<u8>>) {
    match value {
        Yaml::String(text) if folder.join(text).is_file() => {
            contents.extend(std::fs::read(folder.join(text)))
        }
        Yaml::Array(items) => items.iter().for_each(|item| named_files(item, folder, contents)),
        Yaml::Hash(map) => {
            // Stages write these.
            let written = ["copy_to", "final_module_path", "emit_llvm_ir", "emit_llvm_bitcode"];
            let read = map.iter().filter(|(key, _)| !key.as_str().is_some_and(|key| written.contains(&key)));
            read.for_each(|(_, item)| named_files(item, folder, contents));
        }
        _ => {}
    }
}

fn parse_yaml(text: &str) -> Option<Yaml> {
    YamlLoader::load_from_str(text).ok()?.into_iter().next()
}

/// The config merged with those that it extends, and the files of them all.
fn load(engine: &Engine, config: &Path) -> Result<(Yaml, Vec<PathBuf>)> {
    // JSON is YAML, which the values of `--set` are too.
    let shown = parse_yaml(&engine::output(engine.command("show").arg(config))?)
        .ok_or_else(|| Error::failed(format!("cannot read what the engine made of {}", config.display())))?;
    if !shown["config"]["matrix"].is_badvalue() {
        return Err(Error::usage(format!("{} is a sweep, and a build has one variant", config.display()))
            .help("extend it in a config that removes each axis, with `matrix: { AXIS: null }`"));
    }
    let files = shown["files"].as_vec().into_iter().flatten().filter_map(Yaml::as_str).map(PathBuf::from);
    Ok((shown["config"].clone(), files.collect()))
}

impl Pipeline {
    pub fn new(engine: &Engine, options: &DeviceOptions) -> Result<Self> {
        let builtin = if options.winners.is_some() { "compile-winners.yaml" } else { "compile.yaml" };
        let config = options.pipeline.clone().unwrap_or_else(|| engine.share().join(builtin));
        let config = std::path::absolute(&config).cannot(format_args!("resolve {}", config.display()))?;
        let lacks = |what: &str| Error::usage(format!("{} has no stage that {what}", config.display()));
        let (yaml, sources) = load(engine, &config)?;

        let stages = yaml["stages"].as_hash().into_iter().flatten();
        let mut frontends = stages.filter(|(_, stage)| stage["use"].as_str() == Some("frontend-mir"));
        let (Some((Yaml::String(frontend), stage)), None) = (frontends.next(), frontends.next()) else {
            return Err(Error::usage(format!(
                "{} must have one stage that uses frontend-mir",
                config.display()
            )));
        };

        let setting = |name: &str| {
            options.settings.iter().rev().find_map(|text| text.strip_prefix(name)?.strip_prefix('='))
        };
        let variable = std::env::var("CUDA_OXIDE_TARGET").ok().filter(|arch| !arch.is_empty());
        let configured = [&stage["with"]["arch"], &yaml["settings"]["arch"]].map(Yaml::as_str);
        let configured = configured.into_iter().flatten().find(|arch| !arch.contains('$'));
        let given = options.arch.as_deref().or(setting(&format!("{frontend}.arch"))).or(setting("arch"));
        let arch = match given.or(variable.as_deref()).or(configured) {
            Some(arch) => arch.to_lowercase().replace("compute_", "sm_"),
            None => Device::find()?.arch().to_owned(),
        };

        let mut settings = options.settings.clone();
        settings.extend([format!("arch={arch}"), format!("{frontend}.arch={arch}")]);
        if let Some(backend) = options.backend.as_ref().filter(|_| !yaml["settings"]["backend"].is_badvalue())
        {
            settings.push(format!("backend={backend}"));
        }

        if let Some(record) = &options.winners {
            let stages = yaml["stages"].as_hash().into_iter().flatten();
            let picks = stages.filter(|(_, stage)| stage["use"].as_str() == Some("ptx-pick"));
            let labels: Vec<_> = picks.filter_map(|(label, _)| label.as_str()).collect();
            if labels.is_empty() {
                return Err(lacks("uses ptx-pick, which --winners needs"));
            }
            settings.extend(labels.iter().map(|label| format!("{label}.winners={}", engine::quoted(record))));
        }

        // This checks the config and the settings before anything is compiled. Any file will do for the source.
        let mut command = engine.command("graph");
        command.arg(&config).args(engine::set_flags(&settings));
        let graph =
            engine::output(command.arg(format!("--set={frontend}.source={}", engine::quoted(&config))))?;
        let graph = Graph::parse(&graph);
        let backend = format!("ptx-{}", options.backend.as_deref().unwrap_or("llc"));
        let last = match graph.last_ptx(|node| node.name == backend) {
            None if options.backend.is_some() => return Err(lacks(&format!("uses {backend}"))),
            None => {
                graph.last_ptx(|node| node.label == frontend).ok_or_else(|| lacks("makes PTX from Rust"))?
            }
            Some(last) => last,
        };

        // Set by label, so that a flag also wins over a stage's `with`.
        for Node { label, name, .. } in &graph.0 {
            match *name {
                "ptx-llc" | "ptx-nvvm" if options.no_fmad => {
                    settings.push(format!("{label}.fma_contraction=false"))
                }
                "llvm-emit" if options.lineinfo => settings.push(format!("{label}.debug=line-tables")),
                _ => {}
            }
        }
        let compiler = graph.upstream(last, &|node| node.name != "ptx-pick").unwrap_or(last).label;
        let fuses = match setting(&format!("{compiler}.fma_contraction")).or(setting("fma_contraction")) {
            Some(text) => parse_yaml(text),
            None => [&yaml["stages"][compiler]["with"], &yaml["settings"]]
                .into_iter()
                .map(|options| options["fma_contraction"].clone())
                .find(|value| !value.is_badvalue()),
        };
        let is_false = |value: Yaml| match value {
            Yaml::String(text) => ["false", "no", "off"].contains(&text.to_lowercase().as_str()),
            value => value == Yaml::Boolean(false),
        };

        let mut contents: Vec<_> = sources.iter().chain(&options.winners).flat_map(std::fs::read).collect();
        let folders: BTreeSet<_> = sources.iter().chain([&config]).filter_map(|file| file.parent()).collect();
        folders.into_iter().for_each(|folder| named_files(&yaml, folder, &mut contents));
        for (name, value) in options.settings.iter().filter_map(|setting| setting.split_once('=')) {
            let option = name.rsplit('.').next().unwrap_or(name);
            let set = parse_yaml(&format!("{option}: {value}"));
            set.inspect(|set| named_files(set, Path::new(""), &mut contents));
        }

        Ok(Self {
            content: files::digest(contents),
            settings,
            arch,
            frontend: frontend.clone(),
            last: last.label.to_owned(),
            emit_nvvm_ir: options.emit_nvvm_ir,
            nvvm: graph.upstream(last, &|node| node.name == "ptx-nvvm").map(|node| node.label.to_owned()),
            fma_contraction: !options.no_fmad && !fuses.is_some_and(is_false),
            config,
        })
    }
}
