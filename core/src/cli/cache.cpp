// The command `cache`.
#include "base/console.hpp"
#include "cache/memo.hpp"
#include "cli/commands.hpp"

namespace oxide::core {
namespace {

std::string describe(const std::string& title, const Store& store) {
  const Store::Usage usage = store.usage();
  return concat(title, ": ", size_text(usage.bytes), " of ", size_text(store.limit()), ", ", usage.files,
                usage.files == 1 ? " file" : " files", ", in ", store.folder().string(), "\n");
}

}  // namespace

int command_cache(const Engine& engine) {
  const CacheOptions& options = engine.cache_options();
  const Store results(options.folder, options.limit);
  const Memo memo(engine.environment().cache);
  if (engine.arguments().clear) {
    results.clear();
    memo.store().clear();
  }
  print(describe("stage results", results) + describe("file digests", memo.store()));
  if (!options.enabled) print("OXIDE_STAGE_CACHE turns the cache off\n");
  return 0;
}

}  // namespace oxide::core
