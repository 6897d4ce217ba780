// Linked into each program of a sanitized build, so that no report gets lost.
#define OXIDE_EXPORT extern "C" [[gnu::visibility("default")]]

// A worker's standard error goes to the engine, whose test may well expect a failure. And a test may empty
// the environment. So the place for reports is built in.
#define OXIDE_OPTIONS "log_path='" OXIDE_REPORTS "/report':print_stacktrace=1"

OXIDE_EXPORT const char* __asan_default_options() {
  return OXIDE_OPTIONS ":check_initialization_order=1";
}

OXIDE_EXPORT const char* __ubsan_default_options() {
  return OXIDE_OPTIONS;
}

OXIDE_EXPORT const char* __tsan_default_options() {
  return OXIDE_OPTIONS ":halt_on_error=1";
}

extern "C" [[gnu::weak]] void __lsan_do_leak_check();
extern "C" [[noreturn]] void __real__exit(int status);

// Workers, and an engine that has loaded a plugin, end with _exit, which skips the search for leaks.
extern "C" [[noreturn]] void __wrap__exit(int status) {
  if (__lsan_do_leak_check != nullptr) __lsan_do_leak_check();
  __real__exit(status);
}
