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

void substitute_ptx(const Context& context, Session& session, std::vector<Entry>& entries) {
  const auto is_cubin = [](const Entry& it) { return it.code.kind == "cubin" && it.code.failure.empty(); };
  if (!session.emulated() && !context.option("ptx_fallback").flag()) return;
  if (context.history().empty() || std::ranges::none_of(entries, is_cubin)) return;
  const history::History history = history::read(context.history());
  std::vector<std::pair<Entry*, std::filesystem::path>> replaced;
  for (Entry& entry : entries) {
    const std::filesystem::path ptx = is_cubin(entry) ? assembled_from(history, entry.code) : "";
    if (ptx.empty()) continue;
    if (!session.emulated()) {
      const std::optional<Error> refusal = session.refusal(entry.index);
      if (!refusal) continue;
      entry.warnings.push_back(
          concat("the driver compiles its PTX, so the figures of ptxas do not apply: ", refusal->what(),
                 std::string_view(refusal->fix()).empty() ? "" : "; ", refusal->fix()));
    }
    replaced.emplace_back(&entry, ptx);
  }
  std::vector<std::string> labels;
  for (const auto& [entry, ptx] : replaced) {
    entry->code.kind = "ptx";
    entry->code.path = ptx;
    session.replace_code(entry->index, entry->code);
    labels.push_back(entry->code.label);
  }
  if (session.emulated() && !labels.empty())
    context.info("the emulator runs the PTX that these cubins were assembled from: " + join(labels, "; "));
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
