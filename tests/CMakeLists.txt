oxide_add_lit_suite(language language/lit)
oxide_add_lit_suite(simt simt/lit)
oxide_add_lit_suite(examples ../examples/tests)
oxide_add_lit_suite(checker checker)
