//! Walks from the kernels to everything they reach, and writes it.

mod allocations;
mod assembly;
mod body;
mod f128;
mod functions;
mod host_only;
mod places;
mod rvalues;
mod sources;
mod spans;
mod terminators;
mod types;

use std::io;
use std::path::Path;

use serde::Serialize;

use crate::compiler::{Compiler, Global, KERNEL_PREFIX};
use crate::format::{self, Allocation, DeviceCrates, Export, Kernel, Module};
use crate::options::Options;
use crate::table::Table;

/// Writes nothing if it reports an error.
pub fn write_module(compiler: &Compiler<'_>, options: &Options) {
    let Some(module) = export(compiler, options) else { return };
    write(compiler, &module, &options.output);
    if let Some(file) = &options.sources {
        write(compiler, &sources::of_kernels(&module, &options.source_root), file);
    }
    if let Some(program) = &options.program {
        write(compiler, &DeviceCrates::new(compiler.device_crates()), &program.crate_list);
    }
}

struct Exporter<'a, 'tcx> {
    compiler: &'a Compiler<'tcx>,
    spans: spans::Spans,
    types: types::Types,
    allocations: Table<Global, Allocation>,
    functions: functions::Functions,
}

fn export(compiler: &Compiler<'_>, options: &Options) -> Option<Module> {
    let crate_name = options.crate_name.clone().unwrap_or_else(|| compiler.crate_name());
    let mut exporter = Exporter {
        compiler,
        spans: Default::default(),
        types: Default::default(),
        allocations: Default::default(),
        functions: Default::default(),
    };
    let kernels: Vec<Kernel> = (compiler.kernels().into_iter())
        .map(|(name, instance)| Kernel { name, function: exporter.functions.index(instance) })
        .collect();
    let exports: Vec<Export> = (compiler.exports().into_iter())
        .map(|(name, chosen)| match chosen {
            Ok(instance) => Export::Function { name, function: exporter.functions.index(instance) },
            Err(withheld) => Export::Withheld { name, withheld },
        })
        .collect();
    if kernels.is_empty() && exports.is_empty() && options.program.is_none() && !compiler.has_errors() {
        compiler.error(format!(
            "no kernels found in `{crate_name}`: mark a function with `#[kernel]`, \
             or name it `{KERNEL_PREFIX}<name>`"
        ));
    }
    compiler.check_global_assembly();
    let statics = compiler.kept_statics().into_iter().map(|kept| exporter.allocations.index(kept)).collect();
    exporter.define_allocations();
    exporter.define_functions();
    let support = exporter.define_f128_functions();
    if compiler.has_errors() {
        return None;
    }
    let types = exporter.types.finish(compiler)?;
    let (files, spans) = exporter.spans.finish();
    let mut functions = exporter.functions.finish(compiler);
    host_only::refuse_unguarded(&mut functions, &kernels, &exports);
    Some(Module {
        format: format::NAME,
        version: format::VERSION,
        crate_name,
        target: compiler.target(),
        arch: options.arch.clone(),
        single_source: options.program.is_some(),
        files,
        spans,
        types,
        allocations: (exporter.allocations.into_entries())
            .map(|(_, allocation)| allocation.expect("every allocation is defined"))
            .collect(),
        functions,
        kernels,
        exports,
        statics,
        support,
    })
}

fn write(compiler: &Compiler<'_>, value: &impl Serialize, path: &Path) {
    let text = serde_json::to_string(value).map_err(io::Error::from);
    if let Err(error) = text.and_then(|text| std::fs::write(path, text + "\n")) {
        compiler.error(format!("cannot write {}: {error}", path.display()));
    }
}
