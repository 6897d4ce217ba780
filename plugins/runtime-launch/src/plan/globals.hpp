// The option `globals`: a module's statics, as buffers that live in the module.
#pragma once

#include "plan/buffer.hpp"

namespace oxide::launch {

/// The static that `spec`'s key names, by its path or the end of that. Throws ConfigError.
manifest::Global find_global(const std::string& contestant, const manifest::Manifest& manifest, Value spec);

/// One for each entry of the option. Throws ConfigError.
std::vector<Buffer> make_globals(const Context& context);

}  // namespace oxide::launch
