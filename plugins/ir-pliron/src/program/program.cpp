#include "program/program.hpp"

#include <oxide/support/json.hpp>

#include "program/layout_checks.hpp"

namespace oxide::mir {

Program::Program(const std::filesystem::path& path)
    : json_(std::make_shared<const json::value>(read_versioned_json(path, "oxide-mir", 1))),
      layouts_(read_layouts(root()["types"])) {
  check_layouts(layouts_);
  // Output files are named after it.
  const std::string_view crate = root()["crate"].text();
  if (std::ranges::any_of(crate, [](char c) { return c == '/' || c == '\0'; }))
    throw Malformed("`" + std::string(crate) + "` is not the name of a crate");
}

}  // namespace oxide::mir
