//! `oxide-mir-export [OPTIONS] -- RUSTC_ARGUMENTS`: checks a crate as rustc would, then writes everything
//! that its kernels reach in the format of `docs/mir-format.md`.

#![feature(rustc_private)]

extern crate rustc_abi;
extern crate rustc_ast;
extern crate rustc_codegen_ssa;
extern crate rustc_const_eval;
extern crate rustc_driver;
extern crate rustc_hir;
extern crate rustc_index;
extern crate rustc_interface;
extern crate rustc_lexer;
extern crate rustc_middle;
extern crate rustc_public;
extern crate rustc_session;
extern crate rustc_span;
extern crate rustc_target;

mod compiler;
mod export;
mod format;
mod options;
mod table;

use std::process::ExitCode;

fn main() -> ExitCode {
    match options::Options::parse(std::env::args().skip(1)) {
        Ok(options) => compiler::run(&options, |compiler| export::write_module(compiler, &options)),
        Err(message) => {
            eprintln!("error: {message}\n\n{}", options::USAGE);
            ExitCode::from(2)
        }
    }
}
