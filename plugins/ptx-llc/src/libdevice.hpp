#pragma once

#include <oxide/backend/stage.hpp>

namespace oxide::ptx_llc {

/// Links in the libdevice functions that the job's module calls, in the variants that its settings ask for.
/// Returns whether there were any.
bool link_libdevice(backend::Job& job);

}  // namespace oxide::ptx_llc
