# cargo-oxide only starts other programs, so it has the dev profile, which builds fastest.
set(program ${PROJECT_BINARY_DIR}/bin/cargo-oxide)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.rs template/* ../cuda-bindings/src/home.rs)

add_custom_command(OUTPUT ${program}
  COMMAND ${CMAKE_COMMAND} -E env RUSTC=${OXIDE_RUST_ROOT}/bin/rustc --unset=CARGO_BUILD_TARGET
          CARGO_ENCODED_RUSTFLAGS=${OXIDE_ENCODED_RUSTFLAGS} CARGO_PROFILE_DEV_DEBUG=false
          ${OXIDE_RUST_ROOT}/bin/cargo build --quiet --locked --package cargo-oxide
          --target-dir ${OXIDE_CARGO_TARGET_DIR}/cargo-oxide
  COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/bin
  # Removed first, because a program that is running cannot be overwritten.
  COMMAND ${CMAKE_COMMAND} -E rm -f ${program}
  COMMAND ${CMAKE_COMMAND} -E copy ${OXIDE_CARGO_TARGET_DIR}/cargo-oxide/debug/cargo-oxide ${program}
  DEPENDS ${sources} Cargo.toml ${OXIDE_RUST_ROOT}/bin/rustc
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Building cargo-oxide"
  VERBATIM)
add_custom_target(cargo-oxide ALL DEPENDS ${program})
