#include "plan/contestants.hpp"

#include <algorithm>
#include <oxide/support/text.hpp>
#include <sstream>

#include "data/encode.hpp"
#include "plan/options.hpp"

namespace oxide::launch {
namespace {

bool same_value(Value a, Value b);

bool same_entries(Value a, Value b, std::string_view but = {}) {
  const auto is_in_a = [&](Value item) { return item.key() == but || a[item.key()].present(); };
  const auto equals_b = [&](Value item) { return item.key() == but || same_value(item, b[item.key()]); };
  return std::ranges::all_of(b.items(), is_in_a) && std::ranges::all_of(a.items(), equals_b);
}

bool same_value(Value a, Value b) {
  if (a.is_scalar() && b.is_scalar()) return a.text() == b.text();
  if (a.is_list() && b.is_list()) return std::ranges::equal(a.items(), b.items(), same_value);
  if (a.is_map() && b.is_map()) return same_entries(a, b);
  return !a.present() && !b.present();
}

void check_shared_options(const Team& first, const Team& team) {
  std::vector<std::string> own = names_of(launch_options());
  own.emplace_back("launches");
  for (const std::string& name : names_of(stage_options())) {
    const Value value = team.options[name];
    if (std::ranges::find(own, name) == own.end() && !same_value(first.options[name], value))
      throw unequal(value.present() ? value : first.options[name], concat("`", name, "`"), first, team);
  }
}

/// Whether each part of `wanted`, between commas, is one of `label`.
bool has_parts(const std::string& label, const std::string& wanted) {
  std::istringstream parts(wanted);
  for (std::string part; std::getline(parts, part, ',');) {
    if (concat(',', label, ',').find(concat(',', part, ',')) == std::string::npos) return false;
  }
  return !wanted.empty();
}

}  // namespace

std::vector<Team> form_teams(const Context& context) {
  const std::vector<Artifact> inputs = context.inputs();
  std::vector<Team> teams;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const Value options = inputs[i].options.present() ? inputs[i].options : context.options();
    const auto known = std::ranges::find_if(teams, [&](const Team& team) {
      return team.options.raw() == options.raw() || same_value(team.options, options);
    });
    if (known != teams.end()) {
      known->members.push_back(i);
      continue;
    }
    teams.push_back({options, {i}, inputs[i].label});
    if (teams.size() > 1) check_shared_options(teams.front(), teams.back());
  }
  const auto failed = [&](std::size_t member) { return !inputs[member].failure.empty(); };
  for (Team& team : teams) std::erase_if(team.members, failed);
  std::erase_if(teams, [](const Team& team) { return team.members.empty(); });
  return teams;
}

bool same_buffer(Value a, Value b) {
  return a.is_map() && b.is_map() ? same_entries(a, b, "fields") : same_value(a, b);
}

ConfigError unequal(Value at, const std::string& what, const Team& a, const Team& b) {
  return {at,
          concat(what, " differs between the contestants `", a.name, "` and `", b.name,
                 "`, which must run on the same data and be timed in the same way"),
          "make the axis that changes it a row: take it out of `contestants`"};
}

std::optional<std::size_t> find_reference(const Context& context) {
  const Value name = context.option("reference");
  if (!name.present()) return std::nullopt;
  std::vector<std::string> labels;
  for (const Artifact& input : context.inputs()) labels.push_back(input.label);
  std::vector<std::string> found;
  std::ranges::copy_if(labels, std::back_inserter(found),
                       [&](const std::string& label) { return has_parts(label, name.text()); });
  if (std::ranges::find(labels, name.text()) != labels.end()) found = {name.text()};
  if (found.empty()) {
    throw ConfigError(name, concat("no contestant is named `", name.text(), "`"),
                      suggest(name.text(), labels, "contestants"));
  }
  if (found.size() > 1)
    throw ConfigError(name, concat("`", name.text(), "` could be `", join(found, "` or `"), "`"),
                      "name one in full");
  return std::ranges::find(labels, found[0]) - labels.begin();
}

}  // namespace oxide::launch
