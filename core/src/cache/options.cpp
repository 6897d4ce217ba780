#include "cache/options.hpp"

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <iomanip>

#include "base/message.hpp"
#include "base/words.hpp"

namespace oxide::core {
namespace {

constexpr std::uint64_t default_limit = std::uint64_t{2} << 30U;
constexpr std::uint64_t least_limit = std::uint64_t{64} << 10U;
constexpr std::string_view units = "KMGT";

std::uint64_t parse_size(const std::string& text) {
  double bytes = 0;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), bytes).ptr;
  const std::string unit = lower_case(replaced(end, " ", ""));
  bool known = unit.empty() || unit == "b";
  for (std::size_t i = 0; i < units.size(); ++i) {
    const std::string letter = lower_case({units[i]});
    if (!has({letter, letter + "b", letter + "ib"}, unit)) continue;
    bytes = std::ldexp(bytes, 10 * static_cast<int>(i + 1));
    known = true;
  }
  if (known && bytes >= least_limit && bytes < 0x1p62) return static_cast<std::uint64_t>(bytes);
  throw UsageError("OXIDE_CACHE_SIZE cannot be " + quote(text),
                   "give a size of at least 64K, such as 500M or 10G; OXIDE_STAGE_CACHE=off stores nothing");
}

}  // namespace

CacheOptions read_cache_variables(const std::filesystem::path& cache_dir) {
  CacheOptions options{.enabled = true, .folder = cache_dir / "stages", .limit = default_limit};
  if (const char* folder = std::getenv("OXIDE_STAGE_CACHE"); folder != nullptr && *folder != '\0') {
    options.enabled = !has({"off", "0", "false", "no"}, lower_case(folder));
    if (options.enabled && !has({"on", "1", "true", "yes"}, lower_case(folder)))
      options.folder = std::filesystem::absolute(folder);
  }
  if (const char* size = std::getenv("OXIDE_CACHE_SIZE"); size != nullptr && *size != '\0')
    options.limit = parse_size(size);
  return options;
}

std::string size_text(std::uint64_t bytes) {
  double size = static_cast<double>(bytes) / 1024;
  std::size_t unit = 0;
  for (; size >= 1024 && unit + 1 < units.size(); ++unit) size /= 1024;
  return concat(std::fixed, std::setprecision(size == std::floor(size) ? 0 : 1), size, ' ', units[unit],
                "iB");
}

}  // namespace oxide::core
