oxide_add_library(oxide-winners SOURCES src/recipe.cpp src/record.cpp LINK oxide-compile-options oxide-history)
