#include "cache/entry.hpp"

#include "cache/described.hpp"

namespace oxide::core {

BOOST_DESCRIBE_STRUCT(Entry::Need, (), (what, name, note))
BOOST_DESCRIBE_STRUCT(Entry::File, (), (path, sha256, executable))
BOOST_DESCRIBE_STRUCT(Entry::Output, (), (name, path, has_manifest))
BOOST_DESCRIBE_STRUCT(Entry::Remark, (), (level, text, fix, option))
BOOST_DESCRIBE_STRUCT(Entry, (), (needs, facts, files, outputs, remarks, seconds))
BOOST_DESCRIBE_STRUCT(LastRun, (), (facts, unstored))

namespace {

template <class T>
T parse(const std::string& text) {
  try {
    return text.empty() ? T() : from_text<T>(text);
  } catch (const std::exception&) {
    return {};
  }
}

}  // namespace

std::string serialize(const std::vector<Entry>& entries) {
  return to_text(entries);
}

std::string serialize(const LastRun& run) {
  return to_text(run);
}

std::vector<Entry> parse_entries(const std::string& text) {
  return parse<std::vector<Entry>>(text);
}

LastRun parse_last_run(const std::string& text) {
  return parse<LastRun>(text);
}

}  // namespace oxide::core
