//! The text that each kernel was written as.

use std::path::Path;

use crate::compiler::{KERNEL_PREFIX, item_around};
use crate::format::{Kernel, KernelSource, Module, Sources};

pub fn of_kernels(module: &Module, root: &Path) -> Sources {
    let describe = |kernel: &Kernel| {
        let entry = &module.functions[kernel.function];
        // If a macro supplied the name, `#[kernel]`'s wrapper is at the call, and what it wraps has the body.
        let wrapped = entry.name.replace(KERNEL_PREFIX, "");
        let written = module.functions.iter().find(|function| function.name == wrapped);
        let (file, line, column) = module.spans[written.unwrap_or(entry).span];
        let path = Path::new(&module.files[file].path);
        let (line, text) = item_at(path, line, column).unwrap_or((line, String::new()));
        KernelSource { name: kernel.name.clone(), file: short_name(path, root), line, text }
    };
    Sources::new(module.kernels.iter().map(describe).collect())
}

/// Its first line, and its text without the indentation of the module that holds it.
fn item_at(path: &Path, line: usize, column: usize) -> Option<(usize, String)> {
    let text = std::fs::read_to_string(path).ok()?.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let line_start: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
    let (within_line, _) = text[line_start..].char_indices().nth(column - 1)?;
    let item = item_around(&text, line_start + within_line)?;
    let before = &text[..item.start];
    let first_line = before.rsplit('\n').next()?;
    let indent = &first_line[..first_line.len() - first_line.trim_start().len()];
    Some((before.matches('\n').count() + 1, text[item].replace(&format!("\n{indent}"), "\n")))
}

/// Reports are published, so this says nothing of where the user keeps things.
fn short_name(path: &Path, root: &Path) -> String {
    let package = path.ancestors().skip(1).find(|folder| folder.join("Cargo.toml").exists());
    let bases = [Some(root), package.and_then(Path::parent), path.parent()];
    let name = bases.into_iter().flatten().find_map(|base| path.strip_prefix(base).ok());
    name.unwrap_or(path).display().to_string()
}
