# What `oxide-pipeline doctor` runs, and what `doctor --install` fetches the tools with.

file(MAKE_DIRECTORY ${OXIDE_SHARE_DIR}/setup)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/tools/dev ${OXIDE_SHARE_DIR}/setup/dev SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/toolchain.toml ${OXIDE_SHARE_DIR}/setup/toolchain.toml SYMBOLIC)

# Copies, so that a config which a user adds there does not land in the checkout.
file(GLOB trials CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/configs/builtin/doctor/*)
file(MAKE_DIRECTORY ${OXIDE_SHARE_DIR}/doctor)
foreach(trial IN LISTS trials)
  configure_file(${trial} ${OXIDE_SHARE_DIR}/doctor COPYONLY)
endforeach()
