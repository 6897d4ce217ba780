#include "program/program.hpp"

#include <oxide/support/json.hpp>

namespace oxide::mir {

Program::Program(const std::filesystem::path& path)
    : json_(std::make_shared<const json::value>(read_versioned_json(path, "oxide-mir", 1))),
      layouts_(read_layouts(root()["types"])) {}

}  // namespace oxide::mir
