oxide_add_program(emulator-bench SOURCES matmul.cpp LINK emulator-machine PCH none)
set_target_properties(emulator-bench PROPERTIES EXCLUDE_FROM_ALL ON)
