// Text as editors save it.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "base/message.hpp"

namespace oxide::core {

/// Text pasted from a web page has these. They look like spaces, and YAML takes them for letters.
inline constexpr std::string_view no_break_space = "\u00A0";

/// Converts UTF-16, drops a byte-order mark, and ends every line with a bare newline.
std::string to_plain_utf8(std::string bytes);

/// Throws a UsageError at a control character, or in a file at a byte that is not UTF-8.
void reject_bad_characters(const std::shared_ptr<const Source>& source);

/// Throws a UsageError if a value without quotes has what looks like YAML's punctuation or a space, but is
/// not.
void reject_pasted_characters(std::string_view value, const Location& at);

}  // namespace oxide::core
