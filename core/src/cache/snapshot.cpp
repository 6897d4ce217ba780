#include "cache/snapshot.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <oxide/support/digest.hpp>
#include <oxide/support/files.hpp>
#include <set>
#include <stdexcept>
#include <tuple>

#include "cache/key.hpp"
#include "cache/needs.hpp"
#include "run/out_folder.hpp"

namespace oxide::core {
namespace {

namespace fs = std::filesystem;

constexpr fs::perms executable_bits = fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec;

std::string record_name(const Entry::File& file) {
  return "file " + file.sha256;
}

std::string marker(std::size_t place) {
  return concat('\0', "place ", place, '\0');
}

/// Whether a path that reaches `at` goes on in the same name, as out/a does in out/a.rs.
bool continues_name(const std::string& text, std::size_t at) {
  at = text.find_first_not_of(".,=-_", at);
  return at != std::string::npos && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
}

std::string without_places(std::string text, const Names& places) {
  std::vector<std::size_t> longest_first(places.size());
  std::iota(longest_first.begin(), longest_first.end(), 0);
  std::ranges::sort(longest_first, std::greater{},
                    [&](std::size_t i) { return std::pair(places[i].size(), i); });
  for (const std::size_t i : longest_first) {
    for (std::size_t at = text.find(places[i]); at != std::string::npos; at = text.find(places[i], at + 1)) {
      if (!continues_name(text, at + places[i].size())) text.replace(at, places[i].size(), marker(i));
    }
  }
  return text;
}

std::string with_places(std::string text, const Names& places) {
  for (std::size_t i = 0; i < places.size(); ++i) text = replaced(text, marker(i), places[i]);
  return text;
}

void flatten(const OptionValue& value, std::vector<Place>& places) {
  places.push_back(place_of(value.at));
  // A timeout is no part of the key, so it must not shift the count.
  for (const OptionValue& item : value.items) {
    if (item.key != timeout_option) flatten(item, places);
  }
}

/// Another config with the same options has them on other lines.
std::vector<Place> option_places(const Call& call) {
  std::vector<Place> places;
  flatten(*call.options, places);
  return places;
}

std::vector<Entry::Remark> remarks_of(const Call& call, const Outcome& outcome) {
  const Names places = places_of(call, outcome.folder);
  const std::vector<Place> options = option_places(call);
  const auto position = [](const Place& it) { return std::tie(it.file, it.line, it.column); };
  std::vector<Entry::Remark> remarks;
  for (const Message& message : outcome.messages) {
    if (message.level == Level::Info) continue;  // Progress, of work that a hit does not do.
    Entry::Remark remark{static_cast<std::uint32_t>(message.level), without_places(message.text, places),
                         without_places(message.fix, places)};
    // The last is the innermost, where a map and its first value begin together.
    for (std::size_t i = 0; i < options.size() && !message.place.file.empty(); ++i) {
      if (position(options[i]) == position(message.place)) remark.option = static_cast<std::int64_t>(i);
    }
    remarks.push_back(std::move(remark));
  }
  return remarks;
}

bool is_published(const fs::path& file, const Outcome& outcome) {
  return std::ranges::any_of(
      outcome.outputs, [&](const Published& it) { return lies_in(file, it.path) || file == it.manifest; });
}

}  // namespace

Names places_of(const Call& call, const fs::path& folder) {
  Names places{folder};
  for (const Input& input : call.inputs) places.push_back(input.path.parent_path());
  return places;
}

Snapshot take_snapshot(const Call& call, const Outcome& outcome, Moment began, std::uint64_t max_bytes) {
  Snapshot snapshot{.entry = {.remarks = remarks_of(call, outcome), .seconds = outcome.seconds}};
  std::uint64_t bytes = 0;
  const auto add = [&](const fs::path& file, const fs::path& name, bool is_output) {
    bytes += fs::file_size(file);
    if (bytes > max_bytes) throw std::runtime_error("its files would take over half of OXIDE_CACHE_SIZE");
    const std::string& content = snapshot.contents.emplace_back(read_file(file));
    snapshot.entry.files.push_back(
        {name, sha256(content), (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms::none});
    if (is_output && content.find(outcome.folder.parent_path().native()) != std::string::npos)
      snapshot.holds_a_place = true;
  };

  for (const auto& item : fs::recursive_directory_iterator(outcome.folder)) {
    const fs::path name = item.path().lexically_relative(outcome.folder);
    if (fs::is_directory(item.symlink_status())) {
      snapshot.entry.files.push_back({name});
      snapshot.contents.emplace_back();
    } else if (!fs::is_regular_file(item.symlink_status())) {
      throw std::runtime_error(item.path().string() + " is not a plain file");
    } else if (name != ".oxide-outputs") {
      add(item.path(), name, is_published(item.path(), outcome));
    }
  }
  std::set<std::string> own_digests;
  for (const Entry::File& file : snapshot.entry.files) own_digests.insert(file.sha256);
  for (const fs::path& path : paths_of(call, OXIDE_TYPE_OUTPUT_PATH)) {
    if (!fs::exists(path)) throw std::runtime_error(path.string() + " is not there");
    // Behind /dev/stdout there may be a plain file, but not one that holds just what the stage wrote.
    if (!fs::is_regular_file(fs::symlink_status(path)) || path.string().starts_with("/dev/"))
      throw std::runtime_error(path.string() + " is not a plain file");
    if (!changed_since(path, began)) throw std::runtime_error("it left " + path.string() + " as it was");
    add(path, path, true);
    // No lock guards it, so another run may have written it since.
    if (!own_digests.contains(snapshot.entry.files.back().sha256))
      throw std::runtime_error(path.string() + " is no copy of a file in the stage's folder");
  }
  for (const Published& output : outcome.outputs) {
    snapshot.entry.outputs.push_back(
        {output.output, output.path.lexically_relative(outcome.folder), !output.manifest.empty()});
  }
  return snapshot;
}

void store_contents(const Snapshot& snapshot, const Store& store) {
  for (std::size_t i = 0; i < snapshot.contents.size(); ++i) {
    const Entry::File& file = snapshot.entry.files[i];
    if (!file.sha256.empty() && !store.get(record_name(file)).content)
      store.put(record_name(file), snapshot.contents[i]);
  }
}

Outcome replay(const Entry& entry, const Call& call, const fs::path& folder, const Store& store) {
  // All are checked before any is written, since some lie outside the work folder.
  std::vector<std::string> contents;
  for (const Entry::File& file : entry.files) {
    Store::Found found = file.sha256.empty() ? Store::Found{""} : store.get(record_name(file));
    if (!found.content) {
      throw std::runtime_error(
          concat("the cache's copy of ", file.path, found.damaged ? " is damaged" : " has been dropped"));
    }
    contents.push_back(std::move(*found.content));
  }
  for (std::size_t i = 0; i < contents.size(); ++i) {
    const Entry::File& file = entry.files[i];
    const fs::path path = call.work_dir / file.path;
    if (file.sha256.empty()) {
      fs::create_directories(path);
      continue;
    }
    write_file(path, contents[i]);
    if (file.executable) fs::permissions(path, executable_bits, fs::perm_options::add);
  }

  Outcome outcome{.status = Status::Done, .reused_seconds = entry.seconds, .cached = true};
  for (const Entry::Output& output : entry.outputs) {
    const fs::path path = call.work_dir / output.path;
    const auto file = std::ranges::find(entry.files, output.path, &Entry::File::path);
    outcome.outputs.push_back({output.name, path, output.has_manifest ? manifest_beside(path) : fs::path(),
                               file != entry.files.end() ? file->sha256 : ""});
  }
  const Names places = places_of(call, folder);
  const std::vector<Place> options = option_places(call);
  for (const Entry::Remark& remark : entry.remarks) {
    const auto option = static_cast<std::size_t>(remark.option);
    outcome.messages.push_back({static_cast<Level>(remark.level), with_places(remark.text, places),
                                with_places(remark.fix, places),
                                option < options.size() ? options[option] : Place{}});
  }
  return outcome;
}

}  // namespace oxide::core
