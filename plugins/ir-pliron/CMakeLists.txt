set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
file(GLOB declarations CONFIGURE_DEPENDS src/dialect/*.td)
function(generate output generator)
  add_custom_command(
    OUTPUT ${generated}/${output}
    COMMAND ${OXIDE_LLVM_ROOT}/bin/mlir-tblgen -${generator} -dialect=mir -attrdefs-dialect=mir --write-if-changed
            -I ${MLIR_INCLUDE_DIR} -I src/dialect src/dialect/${ARGN} -o ${generated}/${output}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    DEPENDS ${declarations})
  set(generated_files ${generated_files} ${generated}/${output} PARENT_SCOPE)
endfunction()
list(GET MLIR_INCLUDE_DIRS 0 MLIR_INCLUDE_DIR)
file(MAKE_DIRECTORY ${generated})
generate(dialect.h.inc gen-dialect-decls base.td)
generate(dialect.cpp.inc gen-dialect-defs base.td)
generate(attributes.h.inc gen-attrdef-decls base.td)
generate(attributes.cpp.inc gen-attrdef-defs base.td)
generate(enums.h.inc gen-enum-decls enums.td)
generate(enums.cpp.inc gen-enum-defs enums.td)
generate(ops.h.inc gen-op-decls ops.td)
generate(ops.cpp.inc gen-op-defs ops.td)

file(GLOB sources CONFIGURE_DEPENDS src/dialect/*.cpp src/passes/*.cpp src/lower/*.cpp)
oxide_add_library(oxide-mir-dialect SOURCES ${sources} ${generated_files} PCH mlir)
target_include_directories(oxide-mir-dialect SYSTEM PUBLIC ${generated})

file(GLOB sources CONFIGURE_DEPENDS src/program/*.cpp src/import/*.cpp)
oxide_add_plugin(ir-pliron SOURCES src/plugin.cpp src/diagnostics.cpp src/std_services.cpp src/user_passes.cpp ${sources}
                 LINK oxide-mir-dialect oxide-compile-options oxide-manifest oxide-user-passes PCH mlir)
oxide_add_program(oxide-opt SOURCES src/oxide_opt.cpp LINK oxide-mir-dialect PCH mlir)

oxide_add_lit_suite(ir-pliron tests)

if(OXIDE_TESTS)
  add_custom_target(oxide-mir-generated DEPENDS ${generated_files})
  add_subdirectory(fuzz)
endif()
