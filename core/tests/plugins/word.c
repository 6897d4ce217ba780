/* The library that cacheable.cpp links. */
__attribute__((visibility("default"))) const char* recipe_word(void) {
  return "vanilla";
}
