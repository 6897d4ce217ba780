// Generated buffer contents. Users keep expected results that depend on these numbers, so they never change.
#pragma once

#include <oxide/plugin.hpp>
#include <string_view>

#include "data/types.hpp"

namespace oxide::launch {

/// The `seed` of the buffer's `spec`. Without one, `name` gives it.
std::uint64_t random_seed(Value spec, std::string_view name);

/// Also reads `min` and `max`.
Bytes random_elements(const Type& element, std::uint64_t count, Value spec, std::string_view name);

/// Reads `start` and `step`.
Bytes iota_elements(const Type& element, std::uint64_t count, Value spec);

Bytes repeated(const Bytes& element, std::uint64_t count);

/// `bytes` with every number changed, so that a store of its old value shows. Floats become a signalling NaN,
/// which even adding zero changes. Integers move by one, so that an index or a bool is likely to stay valid.
Bytes poisoned(const Type& element, Bytes bytes);

}  // namespace oxide::launch
