// Text as editors save it.
#pragma once

#include <memory>
#include <string>

#include "base/message.hpp"

namespace oxide::core {

/// Converts UTF-16, drops a byte-order mark, and ends every line with a bare newline.
std::string to_plain_utf8(std::string bytes);

/// Throws a UsageError at a control character, or in a file at a byte that is not UTF-8.
void reject_bad_characters(const std::shared_ptr<const Source>& source);

}  // namespace oxide::core
