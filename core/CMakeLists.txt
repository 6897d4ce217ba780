# Static, because a pack runs where these are not installed.
find_library(OXIDE_YAML_LIBRARY libyaml-cpp.a REQUIRED)
find_path(OXIDE_YAML_INCLUDE_DIR yaml-cpp/yaml.h REQUIRED)
find_library(OXIDE_PROGRAM_OPTIONS_LIBRARY libboost_program_options.a REQUIRED)

oxide_add_library(oxide-core
  SOURCES
    src/base/console.cpp src/base/message.cpp src/base/words.cpp
    src/config/axes.cpp src/config/layers.cpp src/config/packed.cpp src/config/variants.cpp
    src/graph/contestants.cpp src/graph/instances.cpp src/graph/labels.cpp src/graph/recipes.cpp
    src/graph/sweep.cpp src/graph/unused.cpp
    src/config/arithmetic.cpp src/config/config.cpp src/config/encoding.cpp src/config/options.cpp
    src/config/scalars.cpp src/config/settings.cpp src/config/text_file.cpp src/config/yaml.cpp
    src/cache/entry.cpp src/cache/facts.cpp src/cache/fingerprints.cpp src/cache/key.cpp src/cache/libraries.cpp
    src/cache/memo.cpp src/cache/needs.cpp src/cache/options.cpp src/cache/snapshot.cpp src/cache/stage_cache.cpp
    src/cache/stamp.cpp src/cache/store.cpp
    src/plugins/declarations.cpp src/plugins/library.cpp
    src/plugins/call.cpp src/plugins/registry.cpp src/plugins/stage_type.cpp
    src/graph/edges.cpp src/graph/graph.cpp src/graph/order.cpp src/graph/paths.cpp src/graph/plan.cpp
    src/run/history.cpp src/run/locks.cpp src/run/out_folder.cpp src/run/outcome.cpp src/run/owned_folder.cpp src/run/run.cpp
    src/graph/shard.cpp src/run/launch_record.cpp src/run/progress.cpp src/run/resume.cpp src/run/sweep_record.cpp
    src/run/checks.cpp src/run/children.cpp src/run/hints.cpp src/run/in_turn.cpp src/run/task.cpp
    src/run/scheduler.cpp src/run/wire.cpp src/run/worker.cpp src/run/worker_pool.cpp
  LINK oxide-history oxide-support Boost::headers ${OXIDE_YAML_LIBRARY} ${CMAKE_DL_LIBS})
target_include_directories(oxide-core SYSTEM PRIVATE ${OXIDE_YAML_INCLUDE_DIR})
# A vendor may install plugins beside these, which the engine treats with more care.
file(GLOB shipped CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/plugins ${PROJECT_SOURCE_DIR}/plugins/*)
list(JOIN shipped "/" shipped)
configure_file(src/plugins/shipped.hpp.in generated/plugins/shipped.hpp @ONLY)

oxide_add_program(oxide-pipeline
  SOURCES
    src/cli/completion.cpp src/cli/schema.cpp src/cli/stage_reference.cpp src/cli/syntax.cpp
    src/cli/arguments.cpp src/cli/doctor.cpp src/cli/engine.cpp src/cli/inspect.cpp src/cli/json_report.cpp
    src/cli/main.cpp src/cli/pack.cpp src/cli/packed_config.cpp src/cli/run.cpp src/cli/stages.cpp
    src/cli/cache.cpp src/cli/reports.cpp src/cli/shard_folder.cpp src/cli/packed_files.cpp src/cli/packed_history.cpp
    src/cli/pack_script.cpp src/cli/paths.cpp
    src/cli/new_plugin.cpp
  LINK oxide-core ${OXIDE_PROGRAM_OPTIONS_LIBRARY})
# The program keeps its C++ runtime to itself, so that a plugin may bring another.
target_link_options(oxide-pipeline PRIVATE -static-libstdc++ -static-libgcc -Wl,--exclude-libs,ALL)

configure_file(src/base/version.hpp.in generated/base/version.hpp @ONLY)
target_include_directories(oxide-core PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/generated)
foreach(command compile diff merge)
  configure_file(${PROJECT_SOURCE_DIR}/configs/builtin/${command}.yaml ${OXIDE_SHARE_DIR}/${command}.yaml COPYONLY)
endforeach()
configure_file(completion/oxide-pipeline.sh ${PROJECT_BINARY_DIR}/share/bash-completion/completions/oxide-pipeline COPYONLY)
configure_file(completion/oxide-pipeline.fish ${PROJECT_BINARY_DIR}/share/fish/vendor_completions.d/oxide-pipeline.fish COPYONLY)
configure_file(completion/oxide-pipeline.zsh ${PROJECT_BINARY_DIR}/share/zsh/site-functions/_oxide-pipeline COPYONLY)

if(OXIDE_TESTS)
  add_subdirectory(tests)
endif()
