// Structs that have a BOOST_DESCRIBE_STRUCT, to JSON and back.
#pragma once

#include <boost/describe.hpp>
#include <oxide/support/json.hpp>
#include <string>

namespace oxide::core {

template <class T>
std::string to_text(const T& value) {
  return json::serialize(json::value_from(value));
}

/// Throws std::exception.
template <class T>
T from_text(const std::string& text) {
  json::parse_options options;
  options.allow_invalid_utf8 = true;  // Paths and tools' messages are any bytes.
  options.max_depth = 256;
  return json::value_to<T>(json::parse(text, {}, options));
}

}  // namespace oxide::core
