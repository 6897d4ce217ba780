#include "oxide/support/json.hpp"

// Boost.JSON is compiled here, once, so that no plugin needs its library at run time.
#include <boost/json/src.hpp>
#include <charconv>
#include <cmath>
#include <oxide/plugin.hpp>

#include "oxide/support/files.hpp"
#include "oxide/support/text.hpp"

namespace oxide {
namespace {

bool fits_one_line(const json::value& value) {
  if (value.is_object()) return value.get_object().empty();
  return !value.is_array() || std::ranges::all_of(value.get_array(), &json::value::is_primitive);
}

// Boost would write 0.25 as 2.5E-1.
void print_in_line(std::string& out, const json::value& value) {
  if (value.is_array()) {
    out += '[';
    for (const json::value& element : value.get_array()) {
      if (&element != value.get_array().data()) out += ',';
      print_in_line(out, element);
    }
    out += ']';
  } else if (!value.is_double()) {
    out += json::serialize(value);
  } else if (std::isfinite(value.get_double())) {
    std::array<char, 32> digits;
    out.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value.get_double()).ptr);
  } else {
    out += "null";
  }
}

void print(std::string& out, const json::value& value, std::size_t indent) {
  if (fits_one_line(value)) {
    print_in_line(out, value);
    return;
  }
  const char* separator = "\n";
  const auto next_line = [&] { out.append(std::exchange(separator, ",\n")).append(indent + 2, ' '); };
  out += value.is_object() ? '{' : '[';
  if (value.is_object()) {
    for (const auto& member : value.get_object()) {
      next_line();
      out += json::serialize(member.key()) + ": ";
      print(out, member.value(), indent + 2);
    }
  } else {
    for (const json::value& element : value.get_array()) {
      next_line();
      print(out, element, indent + 2);
    }
  }
  out.append("\n").append(indent, ' ') += value.is_object() ? '}' : ']';
}

}  // namespace

json::value read_json(const std::filesystem::path& path) {
  json::parse_options options;
  options.max_depth = 512;
  // A file's name and a tool's message may hold any bytes, and our own files quote them.
  options.allow_invalid_utf8 = true;
  json::error_code error;
  json::value value = json::parse(read_file(path), error, {}, options);
  if (error) throw Error(concat(path.string(), " is not JSON: ", error.message()));
  return value;
}

json::object read_versioned_json(const std::filesystem::path& path, std::string_view format,
                                 int newest_version) {
  json::value value = read_json(path);
  json::object* object = value.if_object();
  const json::value* name = object != nullptr ? object->if_contains("format") : nullptr;
  const json::value* version = object != nullptr ? object->if_contains("version") : nullptr;
  if (name == nullptr || *name != json::value(format) || version == nullptr || !version->is_int64()) {
    throw Error(concat(path.string(), " is not an ", format, " file"));
  }
  if (version->get_int64() > newest_version) {
    throw Error(concat(path.string(), " has version ", version->get_int64(), " of the ", format,
                       " format, and this release reads up to version ", newest_version),
                "use a newer oxide-pipeline");
  }
  return std::move(*object);
}

std::string pretty_json(const json::value& value) {
  std::string out;
  print(out, value, 0);
  return out + '\n';
}

}  // namespace oxide
