//! Links the compiler's own crates, from `OXIDE_RUSTC_DEV_DIR` or else the toolchain's `rustc-dev`.

use std::env;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-env-changed=OXIDE_RUSTC_DEV_DIR");
    if let Some(folder) = env::var("OXIDE_RUSTC_DEV_DIR").ok().filter(|folder| !folder.is_empty()) {
        println!("cargo::rustc-link-search=all={folder}");
        add_run_path(&folder);
    }
    // The compiler's crates load the shared `std`, and rustup's build of them loads LLVM.
    add_run_path(&format!("{}/lib", ask_rustc("sysroot")));
    add_run_path(&ask_rustc("target-libdir"));
}

fn add_run_path(folder: &str) {
    for argument in ["-Xlinker", "-rpath", "-Xlinker", folder] {
        println!("cargo::rustc-link-arg={argument}");
    }
}

fn ask_rustc(question: &str) -> String {
    let rustc = env::var_os("RUSTC").expect("cargo sets RUSTC");
    let output = Command::new(rustc).args(["--print", question]).output().expect("rustc runs");
    assert!(output.status.success(), "rustc --print {question} failed");
    String::from_utf8(output.stdout).expect("the toolchain's path is UTF-8").trim().to_owned()
}
