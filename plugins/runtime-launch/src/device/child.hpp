#pragma once

#include <functional>
#include <string>
#include <vector>

namespace oxide::launch {

using Reply = std::vector<std::string>;

/// Runs `work` in a forked process, and returns what it returned. What it throws is thrown here as
/// oxide::Error, and so is its death. With `timeout_seconds` other than 0, it is ended after that long.
Reply in_child(const std::function<Reply()>& work, unsigned timeout_seconds = 0);

}  // namespace oxide::launch
