#include "oxide/winners/record.hpp"

#include <algorithm>
#include <oxide/plugin.hpp>
#include <oxide/support/files.hpp>
#include <oxide/support/text.hpp>

namespace oxide::winners {
namespace {

constexpr const char* format = "oxide-winners";
constexpr int version = 1;

json::object to_json(const Entry& entry) {
  json::object object{
      {"name", entry.name}, {"backend", entry.recipe.backend}, {"options", entry.recipe.options},
      {"arch", entry.arch}, {"time_us", entry.time_us},        {"ratio", entry.ratio},
      {"tie", entry.tie}};
  if (!entry.launch.empty()) object["launch"] = entry.launch;
  return object;
}

json::object to_json(const Other& other) {
  json::object object{{"name", other.name}, {"reason", other.reason}};
  if (other.ratio != 0) object["ratio"] = other.ratio;
  return object;
}

template <class T>
json::array list_of(const std::vector<T>& items) {
  json::array list;
  for (const T& item : items) list.push_back(to_json(item));
  return list;
}

json::object to_json(const Contest& contest) {
  json::object object{
      {"gpu", contest.gpu}, {"measured", contest.measured}, {"rows", json::value_from(contest.rows)}};
  if (!contest.timed_with.empty()) object["timed_with"] = json::value_from(contest.timed_with);
  object["ranking"] = list_of(contest.ranking);
  if (!contest.others.empty()) object["others"] = list_of(contest.others);
  return object;
}

template <class T>
T required(const json::value& object, std::string_view key) {
  if (!object.is_object() || !object.get_object().contains(key))
    throw Error(concat("`", key, "` is missing"));
  try {
    return json::value_to<T>(object.at(key));
  } catch (const std::exception&) {
    throw Error(concat("`", key, "` cannot be ", json::serialize(object.at(key)).substr(0, 60)));
  }
}

template <class T>
T optional(const json::value& object, std::string_view key, const T& absent = {}) {
  return object.is_object() && !object.get_object().contains(key) ? absent : required<T>(object, key);
}

Recipe read_recipe(const json::value& value) {
  Recipe recipe{required<std::string>(value, "backend"), optional<json::object>(value, "options")};
  if (recipe.backend.empty() || is_foreign(recipe.backend))
    throw Error(concat("`", recipe.backend, "` is not a backend"));
  for (const auto& [stage, options] : recipe.options) {
    if (!options.is_object()) throw Error(concat("the options of `", stage, "` are not a map"));
    for (const auto& option : options.get_object()) {
      if (const Role role = role_of(option.key()); role == Role::build || role == Role::output)
        throw Error(concat("`", option.key(), "` is for the build to set"));
    }
  }
  return recipe;
}

Contest read_contest(const json::value& value) {
  Contest contest{.gpu = optional<std::string>(value, "gpu"),
                  .measured = optional<std::string>(value, "measured"),
                  .rows = optional<std::vector<std::string>>(value, "rows"),
                  .timed_with = optional<std::vector<std::string>>(value, "timed_with")};
  for (const json::value& entry : required<json::array>(value, "ranking")) {
    contest.ranking.push_back({.name = optional<std::string>(entry, "name"),
                               .recipe = read_recipe(entry),
                               .arch = required<std::string>(entry, "arch"),
                               .launch = optional<json::object>(entry, "launch"),
                               .time_us = optional<double>(entry, "time_us"),
                               .ratio = optional<double>(entry, "ratio", 1),
                               .tie = optional<bool>(entry, "tie")});
  }
  for (const json::value& other : optional<json::array>(value, "others")) {
    contest.others.push_back({required<std::string>(other, "name"), optional<std::string>(other, "reason"),
                              optional<double>(other, "ratio")});
  }
  return contest;
}

// With no correct variant there is nothing to tell which builds a contest was about, so it is about all.
bool answers_same_builds(const Contest& a, const Contest& b) {
  const auto is_in_b = [&](const Entry& entry) {
    return std::ranges::any_of(b.ranking, [&](const Entry& other) {
      return entry.arch == other.arch && meaning_differences(entry.recipe, other.recipe).empty();
    });
  };
  return a.ranking.empty() || b.ranking.empty() || std::ranges::any_of(a.ranking, is_in_b);
}

}  // namespace

Record read(const std::filesystem::path& path) {
  const json::value root = read_versioned_json(path, format, version);
  Record record;
  std::string place;
  try {
    for (const auto& [kernel, contests] : required<json::object>(root, "kernels")) {
      place = concat("for the kernel `", kernel, "`, ");
      if (!contests.is_array()) throw Error("there is no list of contests");
      for (const json::value& contest : contests.get_array()) record[kernel].push_back(read_contest(contest));
    }
  } catch (const Error& error) {
    throw Error(concat(path.string(), " is damaged: ", place, error.what()),
                "mend it, or delete it and record the winners again");
  }
  return record;
}

void write(const std::filesystem::path& path, const Record& record) {
  json::object kernels;
  for (const auto& [kernel, contests] : record) {
    json::array& list = kernels[kernel].emplace_array();
    for (const Contest& contest : contests) list.push_back(to_json(contest));
  }
  write_file(path, pretty_json({{"format", format}, {"version", version}, {"kernels", std::move(kernels)}}));
}

void update(Record& record, const Record& newer) {
  for (const auto& [kernel, fresh] : newer) {
    std::vector<Contest>& contests = record[kernel];
    for (const Contest& contest : fresh)
      std::erase_if(contests, [&](const Contest& old) { return answers_same_builds(old, contest); });
    contests.insert(contests.begin(), fresh.begin(), fresh.end());
  }
}

}  // namespace oxide::winners
