#include "why.hpp"

#include <algorithm>
#include <oxide/ptx_text/diff.hpp>
#include <oxide/ptx_text/listing.hpp>
#include <oxide/ptx_text/mix.hpp>
#include <oxide/support/digest.hpp>
#include <oxide/support/files.hpp>
#include <oxide/support/process.hpp>
#include <oxide/support/text.hpp>
#include <oxide/support/toolchain.hpp>
#include <set>

#include "anonymous.hpp"
#include "columns.hpp"

namespace oxide::compare {
namespace {

namespace fs = std::filesystem;
using history::Output;
using history::Stage;
using report::Code;
using report::Contestant;
using report::Row;
using report::TextKey;

bool is_here(const Output* output) {
  return output != nullptr && !output->path.empty();
}

template <class Map, class Make>
const Map::mapped_type& remembered(Map& map, const typename Map::key_type& key, Make make) {
  auto known = map.find(key);
  if (known == map.end()) known = map.emplace(key, make()).first;
  return known->second;
}

/// The entry of a JSON document's `kernels` that has this name, or null.
const json::value* entry_for(const json::value& document, const std::string& kernel) {
  for (const json::value& entry : document.at("kernels").as_array()) {
    if (entry.at("name").as_string() == kernel) return &entry;
  }
  return nullptr;
}

std::vector<std::string> kernels_of(const Row& row, const Contestant& contestant) {
  std::vector<std::string> names;
  const auto add = [&](const std::string& name) {
    if (std::ranges::find(names, name) == names.end()) names.push_back(name);
  };
  for (const measurements::Kernel& kernel : contestant.kernels) add(kernel.name);
  if (names.empty()) std::ranges::for_each(row.kernels, add);
  return names;
}

/// The driver describes what ran, so its figures replace those of ptxas.
void add_driver_figures(Code& code, const Contestant& contestant) {
  for (const measurements::Kernel& launch : contestant.kernels) {
    if (launch.name != code.kernel) continue;
    if (launch.registers) code.registers = launch.registers;
    if (launch.local_bytes) code.stack_bytes = launch.local_bytes;
    if (launch.shared_bytes) code.shared_bytes = launch.shared_bytes;
    if (launch.occupancy) code.occupancy = std::min(code.occupancy.value_or(1), *launch.occupancy);
  }
}

class Explainer {
 public:
  Explainer(const Context& context, const history::History& history, report::Report& report)
      : context_(context), history_(history), report_(report), anonymizer_(context) {}

  void explain(Row& row) {
    for (Contestant& contestant : row.contestants) {
      for (const Stage* stage : history_.lineage(contestant.stage)) {
        attempt("compile time", contestant,
                [&] { contestant.compile.push_back({stage->id, compile_seconds(*stage), stage->reused}); });
      }
      for (const std::string& kernel : kernels_of(row, contestant)) {
        Code& code = contestant.code.emplace_back(Code{kernel});
        attempt("Rust source", contestant, [&] { add_source(code, contestant); });
        attempt("PTX", contestant, [&] { add_ptx(code, contestant); });
        attempt("resources", contestant, [&] { add_resources(code, contestant); });
        attempt("SASS", contestant, [&] { add_sass(code, row, contestant); });
        add_driver_figures(code, contestant);
      }
    }
    add_diffs(row);
  }

 private:
  struct Listing {
    TextKey text;
    ptx_text::Mix mix;
  };

  template <class Action>
  void attempt(const char* what, const Contestant& contestant, Action action) {
    try {
      action();
    } catch (const std::exception& error) {
      // The row already tells what is wrong with such code.
      if (contestant.verdict == measurements::Verdict::failed) return;
      const std::string warning =
          printable(concat("the report lacks the ", what, " of ", contestant.name, ": ", error.what()));
      if (warned_.insert(warning).second) context_.warn(warning);
    }
  }

  static void check_unchanged(const Output& output) {
    if (!output.sha256.empty() && sha256_of_file(output.path) != output.sha256)
      throw Error(output.path.string() + " has changed since its stage ran");
  }

  const json::value& document(const Output& output, std::string_view format) {
    return remembered(documents_, output.path, [&] {
      check_unchanged(output);
      return json::value(read_versioned_json(output.path, format, 1));
    });
  }

  double compile_seconds(const Stage& stage) {
    const Output* overhead = stage.find("overhead");
    if (!is_here(overhead)) return stage.seconds;
    return std::max(0.0,
                    stage.seconds - document(*overhead, "oxide-overhead").at("seconds").to_number<double>());
  }

  TextKey add_text(std::string_view text) { return report_.add_text(anonymizer_.code(text)); }

  /// Another output of the stage that made the cubin which ran, or which would have. Null if there is none.
  const Output* beside_cubin(const Contestant& contestant, std::string_view kind) const {
    // Only a GPU counts registers. With no hash, its driver compiled PTX.
    const auto is_from_gpu = [](const measurements::Kernel& kernel) { return kernel.registers.has_value(); };
    if (contestant.cubin_sha256.empty() && std::ranges::any_of(contestant.kernels, is_from_gpu))
      return nullptr;
    for (const Stage& stage : history_.stages) {
      const Output* cubin = stage.find("cubin");
      if (cubin == nullptr || !is_here(stage.find(kind))) continue;
      if (contestant.cubin_sha256.empty() ? stage.id == contestant.stage
                                          : cubin->sha256 == contestant.cubin_sha256)
        return stage.find(kind);
    }
    return nullptr;
  }

  /// Its own, or what its cubin was made from. PTX from further back may have been edited since.
  std::vector<const Output*> ptx_of(const Contestant& contestant) const {
    const Stage* stage = history_.find(contestant.stage);
    if (stage == nullptr) return {};
    if (const Output* own = stage->find("ptx")) return {own};
    std::vector<const Output*> inputs;
    for (const history::Source& source : stage->from) {
      if (const Stage* before = history_.find(source.stage)) inputs.push_back(before->find("ptx"));
    }
    return inputs;
  }

  void add_source(Code& code, const Contestant& contestant) {
    for (const Stage* stage : history_.lineage(contestant.stage)) {
      const Output* sources = stage->find("sources");
      const json::value* entry =
          is_here(sources) ? entry_for(document(*sources, "oxide-sources"), code.kernel) : nullptr;
      if (entry == nullptr) continue;
      code.source_file = entry->at("file").as_string();
      code.source_line = entry->at("line").to_number<std::uint64_t>();
      code.source = add_text(entry->at("text").as_string());
    }
  }

  void add_ptx(Code& code, const Contestant& contestant) {
    for (const Output* ptx : ptx_of(contestant)) {
      if (!is_here(ptx)) continue;
      const Listing& listing = remembered(listings_, {ptx->path, code.kernel}, [&] {
        const ptx_text::Module& module = remembered(modules_, ptx->path, [&] {
          check_unchanged(*ptx);
          return ptx_text::read_module(read_file(ptx->path));
        });
        const std::string text = ptx_text::ptx_listing(module, code.kernel);
        return Listing{add_text(text), ptx_text::ptx_mix(text)};
      });
      if (listing.text.empty()) continue;
      code.ptx = listing.text;
      code.ptx_mix = {listing.mix.opcodes.begin(), listing.mix.opcodes.end()};
      code.ptx_classes = {listing.mix.classes.begin(), listing.mix.classes.end()};
    }
  }

  void add_resources(Code& code, const Contestant& contestant) {
    const Output* resources = beside_cubin(contestant, "resources");
    if (resources == nullptr) return;
    const json::value* entry = entry_for(document(*resources, "oxide-resources"), code.kernel);
    if (entry == nullptr) return;
    const auto figure = [&](const char* name) { return entry->at(name).to_number<std::uint64_t>(); };
    code.registers = figure("registers");
    code.spill_store_bytes = figure("spill_store_bytes");
    code.spill_load_bytes = figure("spill_load_bytes");
    code.stack_bytes = figure("stack_bytes");
    code.shared_bytes = figure("shared_bytes");
  }

  /// Of the cubin that the launch kept. Empty if that, or nvdisasm, is not on this machine.
  std::string disassemble(const Row& row, const Contestant& contestant) const {
    const Output* kept = history_.nearest(row.stage, "code");
    if (!is_here(kept)) return {};
    fs::path cubin;
    for (const fs::directory_entry& file : fs::directory_iterator(kept->path)) {
      const std::string image = file.is_regular_file() ? read_file(file.path()) : "";
      if (image.starts_with("\177ELF") && sha256(image) == contestant.cubin_sha256) cubin = file.path();
    }
    if (cubin.empty()) return {};
    try {
      const fs::path nvdisasm = Toolchain(context_).cuda_program("nvdisasm");
      return run_checked({.arguments = {nvdisasm.string(), "--print-code", cubin.string()}}).out;
    } catch (const Error&) {
      return {};
    }
  }

  void add_sass(Code& code, const Row& row, const Contestant& contestant) {
    const Output* sass = beside_cubin(contestant, "sass");
    const std::string origin = sass != nullptr ? sass->path.string() : contestant.cubin_sha256;
    if (origin.empty()) return;
    const Listing& listing = remembered(listings_, {origin, code.kernel}, [&] {
      const std::string& disassembly = remembered(disassemblies_, origin, [&] {
        if (sass == nullptr) return disassemble(row, contestant);
        check_unchanged(*sass);
        return read_file(sass->path);
      });
      const std::string text = ptx_text::sass_listing(disassembly, code.kernel);
      return Listing{add_text(text), ptx_text::sass_mix(text)};
    });
    if (listing.text.empty()) return;
    code.sass = listing.text;
    code.sass_mix = {listing.mix.opcodes.begin(), listing.mix.opcodes.end()};
    code.sass_classes = {listing.mix.classes.begin(), listing.mix.classes.end()};
  }

  TextKey diff(const TextKey& before, const TextKey& after, std::string (*normalize)(std::string_view)) {
    if (before.empty() || after.empty() || before == after) return {};
    return remembered(diffs_, {before, after}, [&] {
      return report_.add_text(
          ptx_text::unified_diff(normalize(report_.text(before)), normalize(report_.text(after))));
    });
  }

  void add_diffs(Row& row) {
    const Contestant* baseline = row.find(report_.baseline);
    if (baseline == nullptr) return;
    for (Contestant& contestant : row.contestants) {
      for (Code& code : contestant.code) {
        const auto base = std::ranges::find(baseline->code, code.kernel, &Code::kernel);
        if (base == baseline->code.end()) continue;
        attempt("diffs", contestant, [&] {
          code.ptx_diff = diff(base->ptx, code.ptx, ptx_text::normalize_ptx);
          code.sass_diff = diff(base->sass, code.sass, ptx_text::normalize_sass);
        });
      }
    }
  }

  using Pair = std::pair<std::string, std::string>;

  const Context& context_;
  const history::History& history_;
  report::Report& report_;
  Anonymizer anonymizer_;
  std::set<std::string> warned_;
  // The rows of a sweep share most of their code.
  std::map<fs::path, json::value> documents_;
  std::map<fs::path, ptx_text::Module> modules_;
  std::map<std::string, std::string> disassemblies_;
  std::map<Pair, Listing> listings_;
  std::map<Pair, TextKey> diffs_;
};

}  // namespace

std::vector<std::string> explaining_kinds() {
  return {"ptx", "sass", "resources", "sources", "code", "overhead"};
}

void explain(const Context& context, const history::History& history, report::Report& report) {
  Explainer explainer(context, history, report);
  for (Row& row : report.rows) explainer.explain(row);
}

}  // namespace oxide::compare
