# The import without the passes and the lowering, which take as long again to build.
set(src ${CMAKE_CURRENT_SOURCE_DIR}/../src)
if(OXIDE_SANITIZE)
  file(GLOB sources CONFIGURE_DEPENDS ${src}/program/*.cpp ${src}/import/*.cpp ${src}/dialect/*.cpp)
  oxide_add_library(oxide-mir-import SOURCES ${sources} ${src}/lower/linking.cpp LINK oxide-compile-options PCH mlir)
  add_dependencies(oxide-mir-import oxide-mir-generated)
  target_include_directories(oxide-mir-import PUBLIC ${src})
  target_include_directories(oxide-mir-import SYSTEM PUBLIC ${generated})
  set(import oxide-mir-import)
else()
  # Nothing is linked here, so the headers will do.
  set(import oxide-mir-dialect oxide-manifest)
endif()
oxide_add_fuzzer(mir SOURCES import_fuzzer.cpp mutator.cpp COVER ${import} PCH mlir)
