# The emulator depends on nothing else in this project.
function(emulator_part name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${name}/*.cpp)
  if(NOT sources)
    set(sources ${PROJECT_BINARY_DIR}/empty.cpp)
  endif()
  oxide_add_library(emulator-${name} SOURCES ${sources} LINK ${ARGN} PCH none)
  # Results must not depend on what the host's compiler may fuse or assume about rounding.
  target_compile_options(emulator-${name} PRIVATE -O2 -ffp-contract=off -frounding-math -fno-math-errno)
endfunction()

emulator_part(ptx)
emulator_part(isa emulator-ptx)
emulator_part(machine emulator-isa Threads::Threads)
emulator_part(driver emulator-machine)

oxide_add_subdirectories(${CMAKE_CURRENT_SOURCE_DIR})
oxide_add_subdirectories(${CMAKE_CURRENT_SOURCE_DIR}/tests)
