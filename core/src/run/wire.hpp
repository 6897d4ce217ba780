// What a worker tells the engine, and its form on the pipe between them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "plugins/call.hpp"

namespace oxide::core {

/// Code of a plugin's is about to run that has plugin_timeout() to end in.
struct Entering {
  std::filesystem::path plugin;  ///< Empty if messages need not name it.
  std::string moment;            ///< "while it was loaded"
};
/// The callback is about to be called.
struct Started {};
struct Returned {
  std::int32_t status = 0;
};
/// The same, but the worker goes on to other work.
struct PartEnded {
  std::int32_t status = 0;
};
/// An exception left the plugin.
struct Threw {
  std::string what;
};
/// Bytes that are no event. A plugin wrote to a descriptor that is not its own.
struct Noise {};
using Event =
    std::variant<Started, Entering, Message, Published, Dependency, Returned, PartEnded, Threw, Noise>;

std::string encode(const Event& event);

/// Removes the first event from `bytes`, if all of it has arrived.
std::optional<Event> decode(std::string_view& bytes);

}  // namespace oxide::core
