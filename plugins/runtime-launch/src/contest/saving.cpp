#include "contest/saving.hpp"

#include <algorithm>
#include <iostream>
#include <oxide/support/files.hpp>
#include <oxide/support/text.hpp>
#include <sstream>

#include "contest/upstream.hpp"
#include "data/npy.hpp"
#include "device/appended.hpp"

namespace oxide::launch {
namespace {

constexpr std::uint64_t most_unasked_bytes = 64 << 20;

// Names come from the config, and must stay one component of the path.
std::string file_name(const std::string& name) {
  std::string escaped;
  for (const char letter : name) {
    if (letter == '/' || letter == '%' || (letter == '.' && escaped.empty())) {
      escaped += concat('%', std::hex, static_cast<int>(letter));
    } else {
      escaped += letter;
    }
  }
  return escaped;
}

void write_npy(const std::filesystem::path& path, const Plan& plan, const Entry& entry, std::size_t index) {
  write_file(path,
             to_npy(plan.buffers[index].element, plan.buffers[index].shape, entry.outcomes[index].content));
}

}  // namespace

void publish_buffers(Context& context, const Plan& plan, const std::vector<Entry>& entries, bool needed) {
  std::vector<std::pair<const Entry*, std::size_t>> kept;
  std::uint64_t bytes = 0;
  for (const Entry& entry : entries) {
    for (std::size_t i = 0; i < entry.outcomes.size(); ++i) {
      if (!entry.outcomes[i].written && !plan.buffers[i].is_result()) continue;
      kept.emplace_back(&entry, i);
      bytes += plan.buffers[i].initial.size();
    }
  }
  const Value asked = context.option("keep_buffers");
  if (!needed && !(asked.present() ? asked.flag() : bytes <= most_unasked_bytes) &&
      !buffers_are_taken(context))
    return;
  const std::filesystem::path folder = context.work_dir() / "buffers";
  std::filesystem::create_directories(folder);
  for (const auto& [entry, i] : kept)
    write_npy(folder / file_name(entry->record.name) / (file_name(plan.buffers[i].name) + ".npy"), plan,
              *entry, i);
  context.publish("buffers", folder);
}

void keep_cubin(const std::filesystem::path& folder, const Entry& entry) {
  if (entry.record.cubin_sha256.empty()) return;
  write_file(folder / (file_name(entry.record.name) + ".cubin"), read_file(entry.code.path));
}

void keep_appended(const std::filesystem::path& folder, const Plan& plan, const Entry& entry) {
  if (entry.appended.empty()) return;
  const std::optional described = manifest::read(entry.code.manifest);
  auto content = entry.appended.begin();
  std::size_t number = 0;
  for (const Launch& launch : plan.launches[entry.index]) {
    const std::filesystem::path place =
        folder / file_name(entry.record.name) / file_name(concat(++number, ".", launch.kernel));
    for (const manifest::AppendedBuffer& buffer : appended_to(launch, described)) {
      write_file(place / (buffer.name + ".npy"), to_npy(buffer.element, {buffer.count}, *content++));
      write_file(place / (buffer.name + ".txt"), buffer.description);
    }
  }
}

void pass_on_printed(const std::filesystem::path& folder, const Entry& entry) {
  if (entry.printed.empty()) return;
  write_file(folder / (file_name(entry.record.name) + ".txt"), entry.printed);
  // The engine relays a stage's standard output as a diagnostic, up to a limit.
  std::istringstream lines(entry.printed);
  for (std::string line; std::getline(lines, line);) std::cout << entry.record.name << "| " << line << '\n';
  std::cout.flush();
}

bool save_results(Context& context, const Plan& plan, const std::vector<Entry>& entries) {
  auto source = std::ranges::find_if(entries, &Entry::passed);
  if (source == entries.end())
    source = std::ranges::find_if(entries, [](const Entry& it) { return !it.outcomes.empty(); });
  if (source == entries.end()) return true;
  bool all_saved = true;
  for (std::size_t i = 0; i < plan.buffers.size(); ++i) {
    const Buffer& buffer = plan.buffers[i];
    if (buffer.save.empty()) continue;
    try {
      write_npy(buffer.save, plan, *source, i);
    } catch (const Error& error) {
      context.fail_check(error.what(), "the content is in this stage's `buffers` output");
      all_saved = false;
      continue;
    }
    const std::string saved =
        concat("saved `", buffer.name, "` of ", source->record.name, " to ", buffer.save.string());
    if (source->passed()) {
      context.info(saved);
    } else {
      context.warn(saved + ", though it did not pass its checks");
    }
  }
  return all_saved;
}

}  // namespace oxide::launch
