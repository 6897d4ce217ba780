#include "run/checks.hpp"

#include <algorithm>
#include <set>

#include "plugins/declarations.hpp"
#include "run/hints.hpp"
#include "run/in_turn.hpp"

namespace oxide::core {
namespace {

/// For a stage that names contestant axes, the contestants of its sources, without files. Empty if a source
/// may bring others.
std::vector<Input> contestants_of(const Graph& graph, const Stage& stage) {
  if (std::ranges::none_of(stage.type->options.children, &OptionType::names_axes)) return {};
  std::vector<Input> contestants;
  std::set<std::string> labels;
  for (const Edge& row : stage.inputs) {
    const Stage& source = graph.stages[row.stage];
    if (!source.type->takes_contestants) return {};
    for (const Edge& edge : source.inputs) {
      if (labels.insert(edge.label).second)
        contestants.push_back({.label = edge.label, .kind = edge.kind, .variant = &edge.variant});
    }
  }
  return contestants;
}

/// Appends it to `text`. False if it holds a path or free text, whose meaning may lie in a file.
bool spell_closed(const OptionValue& value, std::string& text) {
  if (value.type == OXIDE_TYPE_STRING || value.is_path()) return false;
  text.append(value.key).append(1, '\0').append(value.text).append(1, '\0').push_back('(');
  for (const OptionValue& item : value.items) {
    if (!spell_closed(item, text)) return false;
  }
  text += ')';
  return true;
}

/// A cacheable stage that once took these very options without a word is not asked again. Empty for any
/// other.
std::string question_of(const Call& call) {
  if (!call.type->cacheable || !call.type->plugin || !call.inputs.empty()) return {};
  std::string question = concat('\0', call.type->name, '\0', call.label, '\0');
  return spell_closed(*call.options, question) ? question : "";
}

struct Check {
  Stage* stage;
  Call call;
  std::string question;
};

std::vector<Check> list_checks(Graph& graph, const Environment& environment) {
  std::vector<Check> checks;
  for (Stage& stage : graph.stages) {
    if (stage.type->check == nullptr) continue;
    for (const OptionValue* options : stage.all_options()) {
      Call call{.type = stage.type,
                .callback = stage.type->check,
                .label = stage.name,
                .options = options,
                .inputs = contestants_of(graph, stage),
                .config_dir = stage.config_dir,
                .environment = environment,
                .variant = &stage.variant};
      std::string question = question_of(call);
      if (question.empty() || !stage.type->plugin->recall(question))
        checks.push_back({&stage, std::move(call), std::move(question)});
    }
  }
  return checks;
}

Body body_of(const Call& call) {
  return [&call](const Send& send) {
    send(Entering{call.type->file, "during its check"});
    return invoke(call, [&](const Notice& notice) { std::visit(send, notice); });
  };
}

}  // namespace

bool run_checks(Graph& graph, const Environment& environment,
                const std::function<void(const Stage&, const Message&)>& on_report) {
  const std::vector<Check> checks = list_checks(graph, environment);
  std::vector<Body> bodies;
  for (const Check& check : checks) {
    preload(*check.call.type);
    bodies.push_back(body_of(check.call));
  }
  std::vector<Outcome> outcomes = run_in_turn(bodies);

  bool all_passed = true;
  for (std::size_t i = 0; i < checks.size(); ++i) {
    const auto& [stage, call, question] = checks[i];
    Outcome& outcome = outcomes[i];
    for (Message& message : outcome.messages) {
      if (message.level <= Level::Warning && message.place.file.empty()) message.place = place_of(stage->at);
    }
    if (outcome.ending != Ending::Returned) {
      stage->fault = std::move(outcome.messages.back());
      stage->check_failed = false;
      outcome.messages.pop_back();
    } else if (outcome.status == Status::Failed && !is_shipped(*call.type)) {
      // This is what the C++ wrapper makes of any exception.
      stage->fault = Message{Level::Error, "its check failed: " + outcome.failure()};
      stage->check_failed = true;
    } else if (outcome.status != Status::Done) {
      all_passed = false;
    } else if (!question.empty() && outcome.messages.empty() && outcome.dependencies.empty()) {
      call.type->plugin->remember(question, "accepted");
    }
    for (const Message& message : outcome.messages) on_report(*stage, message);
    if (outcome.status != Status::Failed) continue;
    for (const Message& hint : hints_after_failure(call, outcome.ending)) on_report(*stage, hint);
  }
  return all_passed;
}

}  // namespace oxide::core
