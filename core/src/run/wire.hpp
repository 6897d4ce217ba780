// What a worker tells the engine, and its form on the pipe between them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "plugins/call.hpp"

namespace oxide::core {

/// The callback is about to be called.
struct Started {};
struct Returned {
  std::int32_t status = 0;
};
using Event = std::variant<Started, Message, Published, Dependency, Returned>;

std::string encode(const Event& event);

/// Removes the first event from `bytes`, if all of it has arrived.
std::optional<Event> decode(std::string& bytes);

}  // namespace oxide::core
