#pragma once

#include "device/module.hpp"

namespace oxide::launch {

/// Explains why a launch of `program` gave `result`. `what` is the subject of the message, and `printed` is
/// what the driver wrote to standard error.
Error fault(const Driver& driver, const Program& program, const std::string& what, cuda::Result result,
            const std::string& printed = "");

}  // namespace oxide::launch
