#pragma once

#include <boost/json.hpp>
#include <filesystem>
#include <string>
#include <string_view>

namespace oxide {

namespace json = boost::json;

/// Throws oxide::Error naming the file.
json::value read_json(const std::filesystem::path& path);

/// Reads one of our own formats, refusing another `format` or a `version` above `newest_version`.
json::object read_versioned_json(const std::filesystem::path& path, std::string_view format,
                                 int newest_version);

/// Indented, with lists of scalars on one line, and a final newline.
std::string pretty_json(const json::value& value);

}  // namespace oxide
