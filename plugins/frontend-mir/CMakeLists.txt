oxide_add_plugin(frontend-mir
  SOURCES src/build_scripts.cpp src/cache.cpp src/cargo.cpp src/dep_info.cpp src/export.cpp src/host.cpp src/inputs.cpp
          src/kernel_crate.cpp src/lone_file.cpp src/runtime.cpp src/rust.cpp src/stage.cpp src/sysroot.cpp
  LINK oxide-compile-options oxide-support)

file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/runtime ${OXIDE_SHARE_DIR}/runtime SYMBOLIC)

# The exporter. RUSTC_BOOTSTRAP lets a stable compiler link its own crates.
set(exporter ${CMAKE_CURRENT_SOURCE_DIR}/exporter)
set(exporter_target_dir ${OXIDE_CARGO_TARGET_DIR}/exporter)
set(cargo ${CMAKE_COMMAND} -E env --modify PATH=path_list_prepend:${OXIDE_RUST_ROOT}/bin
    RUSTC=${OXIDE_RUST_ROOT}/bin/rustc RUSTC_BOOTSTRAP=1 RUSTC_WRAPPER=
    CARGO_ENCODED_RUSTFLAGS=${OXIDE_ENCODED_RUSTFLAGS}
    OXIDE_RUSTC_DEV_DIR=${OXIDE_RUSTC_DEV_DIR} --unset=CARGO_BUILD_TARGET ${OXIDE_RUST_ROOT}/bin/cargo)
set(cargo_flags --locked --manifest-path ${exporter}/Cargo.toml --target-dir ${exporter_target_dir})
file(GLOB_RECURSE exporter_sources CONFIGURE_DEPENDS ${exporter}/src/*.rs)

set(programs oxide-mir-export oxide-rustc-wrapper)
list(TRANSFORM programs PREPEND ${exporter_target_dir}/release/ OUTPUT_VARIABLE built_programs)
list(TRANSFORM programs PREPEND ${OXIDE_LIBEXEC_DIR}/)

add_custom_command(OUTPUT ${programs}
  COMMAND ${cargo} build --quiet --release ${cargo_flags}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${OXIDE_LIBEXEC_DIR}
  # Removed first, because a program that is running cannot be overwritten.
  COMMAND ${CMAKE_COMMAND} -E rm -f ${programs}
  COMMAND ${CMAKE_COMMAND} -E copy ${built_programs} ${OXIDE_LIBEXEC_DIR}
  DEPENDS ${exporter_sources} ${exporter}/build.rs ${exporter}/Cargo.toml ${exporter}/Cargo.lock
          ${OXIDE_RUST_ROOT}/bin/rustc
  COMMENT "Building the MIR exporter"
  VERBATIM)
add_custom_target(exporter ALL DEPENDS ${programs})
add_dependencies(frontend-mir exporter)

add_custom_target(clippy-exporter
  COMMAND ${cargo} clippy --quiet --all-targets ${cargo_flags} -- -D warnings
  COMMAND ${CMAKE_COMMAND} -E env RUSTC_BOOTSTRAP=1
          ${OXIDE_RUST_ROOT}/bin/clippy-driver ${CMAKE_CURRENT_SOURCE_DIR}/runtime/lib.rs --crate-type=rlib
          --edition=2024 --emit=metadata -o ${CMAKE_CURRENT_BINARY_DIR}/runtime.rmeta -D warnings
  VERBATIM)

oxide_add_lit_suite(frontend-mir tests)
