oxide_add_library(oxide-history SOURCES src/history.cpp LINK oxide-support)
