#include "runtime.hpp"

#include <oxide/support/files.hpp>
#include <set>

#include "cache.hpp"

namespace oxide::frontend {

namespace fs = std::filesystem;

fs::path ensure_runtime(const Rust& rust, Target target, const fs::path& sysroot) {
  constexpr const char* metadata = "liboxide_runtime.rmeta";
  const fs::path source = rust.runtime_source();
  const Arguments flags = mir_flags(target) + check_flags(false, false) +
                          Arguments{source / "lib.rs",
                                    "--crate-name=oxide_runtime",
                                    "--crate-type=rlib",
                                    "--edition=2024",
                                    "--target=" + rust.triple(target),
                                    "--emit=metadata",
                                    "--sysroot",
                                    sysroot};

  rust.dependencies().file(source);
  Arguments key = flags;
  for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(source), {})) {
    key.push_back(read_file(file));
  }
  const fs::path entry = cache_entry(rust.context(), "runtime", key);
  fill_once(entry, [&](const fs::path& folder) {
    rust.compile(rust.rustc(flags + Arguments{"-o", folder / metadata}),
                 "could not compile the device runtime");
  });
  return entry / metadata;
}

}  // namespace oxide::frontend
