#include "baseline.hpp"

#include <algorithm>
#include <oxide/support/text.hpp>

#include "columns.hpp"

namespace oxide::compare {
namespace {

using Names = std::vector<std::string>;

/// The key of a map that names a source, unless an axis has that name.
constexpr const char* source_key = "from";

void add_once(Names& names, const std::string& name) {
  if (std::ranges::find(names, name) == names.end()) names.push_back(name);
}

std::string source_of(const Candidate& candidate) {
  return candidate.variant.empty() ? candidate.label : candidate.label.substr(0, candidate.label.find(','));
}

std::string ticked(const std::string& name) {
  return "`" + printable(name) + "`";
}

std::string listed(Names names) {
  for (std::string& name : names) name = ticked(name);
  return join(names, ", ");
}

std::string suggestion(const std::string& word, const Names& known, const std::string& what) {
  const std::string near = nearest(word, known);
  return near.empty() ? concat("the ", what, " are ", listed(known)) : "did you mean " + ticked(near) + "?";
}

Names named(Value wanted, const std::vector<Candidate>& candidates) {
  Names found;
  Names known;
  for (const Candidate& candidate : candidates) {
    if (candidate.label == wanted.text()) return {candidate.label};
    if (source_of(candidate) == wanted.text()) add_once(found, candidate.label);
    add_once(known, candidate.label);
  }
  if (!found.empty()) return found;
  Names sources;
  for (const Candidate& candidate : candidates) add_once(sources, source_of(candidate));
  throw NoSuchContestant(
      wanted, "no contestant is named " + ticked(wanted.text()),
      suggestion(wanted.text(), nearest(wanted.text(), sources).empty() ? known : sources, "contestants"));
}

void check_known(Value item, const std::vector<Candidate>& candidates) {
  Names keys;
  Names values;
  for (const Candidate& candidate : candidates) {
    for (const auto& [axis, value] : candidate.variant) {
      add_once(keys, axis);
      if (axis == item.key()) add_once(values, value);
    }
  }
  if (values.empty()) {
    throw NoSuchContestant(item, "no contestants differ in " + ticked(item.key()),
                           suggestion(item.key(), keys, "keys"));
  }
  if (std::ranges::find(values, item.text()) == values.end()) {
    throw NoSuchContestant(item, concat("no contestant has ", ticked(item.key() + ": " + item.text())),
                           suggestion(item.text(), values, "values"));
  }
}

/// A contestant that an axis does not affect has all its values, but one that has the very value comes first.
Names described(Value wanted, std::vector<Candidate> candidates) {
  for (Candidate& candidate : candidates) candidate.variant.try_emplace(source_key, source_of(candidate));
  for (const Value& item : wanted.items()) check_known(item, candidates);
  Names found;
  Names all;
  std::size_t best = 0;
  for (const Candidate& candidate : candidates) {
    add_once(all, candidate.label);
    std::size_t equal = 0;
    bool differs = false;
    for (const Value& item : wanted.items()) {
      const auto value = candidate.variant.find(item.key());
      if (value == candidate.variant.end()) continue;
      ++equal;
      differs = differs || value->second != item.text();
    }
    if (differs || equal < best) continue;
    if (std::exchange(best, equal) < equal) found.clear();
    add_once(found, candidate.label);
  }
  if (found.empty())
    throw NoSuchContestant(wanted, "no contestant has all these values",
                           "the contestants are " + listed(all));
  return found;
}

}  // namespace

Option baseline_option() {
  return {.name = "baseline",
          .type = OXIDE_TYPE_ONE_OF,
          .help = "the contestant that times are divided by; the first unless set",
          .children = {{.type = OXIDE_TYPE_STRING, .help = "its label, or that of its source"},
                       {.type = OXIDE_TYPE_MAP,
                        .help = "its values of the contestant axes, and its source as `from`",
                        .children = {{.type = OXIDE_TYPE_STRING}}}}};
}

std::string find_baseline(Value wanted, const std::vector<Candidate>& candidates) {
  const Names found = wanted.is_scalar() ? named(wanted, candidates) : described(wanted, candidates);
  if (found.size() == 1) return found[0];
  const Candidate& first = *std::ranges::find(candidates, found[0], &Candidate::label);
  Names parts;
  if (std::ranges::any_of(candidates, [&](const Candidate& it) { return source_of(it) != source_of(first); }))
    parts.push_back(concat(source_key, ": ", source_of(first)));
  for (const auto& [axis, value] : first.variant) parts.push_back(concat(axis, ": ", value));
  throw ConfigError(wanted, concat("the baseline fits ", found.size(), " contestants: ", listed(found)),
                    "name one, as in " + ticked("baseline: { " + join(parts, ", ") + " }"));
}

}  // namespace oxide::compare
