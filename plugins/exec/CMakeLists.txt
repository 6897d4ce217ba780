oxide_add_plugin(exec SOURCES src/exec.cpp LINK oxide-support)
