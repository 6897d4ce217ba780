add_test(NAME crates COMMAND ${OXIDE_RUST_ROOT}/bin/cargo test --workspace --exclude cargo-oxide --locked --quiet
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
# RUSTC_BOOTSTRAP=-1 rules out every feature gate: for the host, the crates build on stable Rust.
set_tests_properties(crates PROPERTIES
  ENVIRONMENT "CARGO_TARGET_DIR=${OXIDE_CARGO_TARGET_DIR};RUSTC_BOOTSTRAP=-1;OXIDE_HOME=${PROJECT_BINARY_DIR};OXIDE_DEVICE=cpu"
  ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:${OXIDE_RUST_ROOT}/bin")
