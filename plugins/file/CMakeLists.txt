oxide_add_plugin(file SOURCES src/file.cpp LINK oxide-support)
