#include "contest/upstream.hpp"

#include <algorithm>
#include <oxide/history.hpp>
#include <oxide/support/text.hpp>

namespace oxide::launch {
namespace {

// Only the one input of the cubin's own stage counts. PTX from further back may have been changed since.
std::filesystem::path assembled_from(const history::History& history, const Artifact& cubin) {
  const history::Stage* assembler = history.find(cubin.stage);
  if (assembler == nullptr || assembler->from.size() != 1) return {};
  const history::Source& source = assembler->from[0];
  const history::Stage* maker = history.find(source.stage);
  if (maker == nullptr) return {};
  const auto output = std::ranges::find(maker->outputs, source.output, &history::Output::name);
  return output != maker->outputs.end() && output->kind == "ptx" ? output->path : "";
}

}  // namespace

std::vector<Artifact> inputs_as_ptx(const Context& context) {
  std::vector<Artifact> inputs = context.inputs();
  const auto is_cubin = [](const Artifact& input) { return input.kind == "cubin" && input.failure.empty(); };
  if (context.history().empty() || std::ranges::none_of(inputs, is_cubin)) return inputs;
  const history::History history = history::read(context.history());
  std::vector<std::string> replaced;
  for (Artifact& input : inputs) {
    const std::filesystem::path ptx = is_cubin(input) ? assembled_from(history, input) : "";
    if (ptx.empty()) continue;
    input.kind = "ptx";
    input.path = ptx;
    replaced.push_back(input.label);
  }
  if (!replaced.empty())
    context.info("the emulator runs the PTX that these cubins were assembled from: " + join(replaced, "; "));
  return inputs;
}

bool buffers_are_taken(const Context& context) {
  if (context.history().empty()) return true;
  const json::value config = history::read(context.history()).config;
  const json::value* stages = config.is_object() ? config.as_object().if_contains("stages") : nullptr;
  if (stages == nullptr || !stages->is_object()) return true;
  return std::ranges::any_of(stages->as_object(), [](const json::key_value_pair& stage) {
    const json::value* from =
        stage.value().is_object() ? stage.value().as_object().if_contains("from") : nullptr;
    return from != nullptr && json::serialize(*from).find(".buffers\"") != std::string::npos;
  });
}

}  // namespace oxide::launch
