# Objects, not an archive: the references to them come from the C++ runtime, which is linked last.
add_library(oxide-old-glibc OBJECT EXCLUDE_FROM_ALL stand_ins.c)
