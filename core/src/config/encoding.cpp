#include "config/encoding.hpp"

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <utility>

#include "base/words.hpp"

namespace oxide::core {
namespace {

std::string from_utf16(const std::string& bytes, bool big_endian) {
  std::u16string units;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    const unsigned high = static_cast<unsigned char>(bytes[big_endian ? i : i + 1]);
    const unsigned low = static_cast<unsigned char>(bytes[big_endian ? i + 1 : i]);
    units += static_cast<char16_t>((high << 8U) | low);
  }
  return boost::locale::conv::utf_to_utf<char>(units);
}

}  // namespace

std::string to_plain_utf8(std::string bytes) {
  const bool big_endian = bytes.starts_with("\xFE\xFF");
  if (big_endian || bytes.starts_with("\xFF\xFE")) bytes = from_utf16(bytes, big_endian);
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    if (bytes[i] != '\r') {
      text += bytes[i];
    } else if (bytes[i + 1] != '\n') {
      text += '\n';
    }
  }
  return text;
}

void reject_bad_characters(const std::shared_ptr<const Source>& source) {
  namespace utf = boost::locale::utf;
  int number = 0;
  for (const std::string& line : source->lines) {
    ++number;
    for (auto next = line.begin(); next != line.end();) {
      const auto column = static_cast<int>(next - line.begin()) + 1;
      const utf::code_point code = utf::utf_traits<char>::decode(next, line.end());
      const bool malformed = source->is_file && (code == utf::illegal || code == utf::incomplete);
      if (!malformed && (code >= ' ' || code == '\t')) continue;
      Place place = place_of({source, number, column});
      place.excerpt.resize(std::min(place.excerpt.size(), static_cast<std::size_t>(column) - 1));
      throw UsageError({Level::Error, malformed ? "this is not UTF-8 text" : "here is a control character",
                        "save the config as plain UTF-8 text", std::move(place)});
    }
  }
}

void reject_pasted_characters(std::string_view value, const Location& at) {
  if (std::ranges::all_of(value, [](unsigned char c) { return c < 128; })) return;
  const auto reject = [&](const std::string& what, const std::string& fix) {
    throw UsageError(at, quote(value.substr(0, value.find('\n'))) + " " + what,
                     fix + ", or if it is meant, put the whole value in straight quotes");
  };
  for (const std::string_view curly : {"\u2018", "\u2019", "\u201A", "\u201C", "\u201D", "\u201E"}) {
    if (value.starts_with(curly)) reject("starts with a curly quote", "retype its quotes");
  }
  if (value.find(no_break_space) != std::string_view::npos)
    reject("has a no-break space", "retype the space");
  for (const std::string_view invisible : {"\u200B", "\uFEFF"}) {
    if (value.find(invisible) != std::string_view::npos) reject("has a zero-width space", "retype the value");
  }
}

}  // namespace oxide::core
