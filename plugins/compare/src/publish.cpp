#include "publish.hpp"

#include <array>
#include <oxide/report_page.hpp>
#include <oxide/support/files.hpp>
#include <oxide/support/text.hpp>

#include "anonymous.hpp"
#include "columns.hpp"
#include "csv.hpp"
#include "listings.hpp"
#include "table.hpp"
#include "why_table.hpp"
#include "winners.hpp"

namespace oxide::compare {
namespace {

namespace fs = std::filesystem;

struct File {
  const char* name;
  const char* output;
  const char* kind;
  const char* option;
  const char* help;
  std::string (*content)(const report::Report&);
};

std::string report_json(const report::Report& report) {
  return pretty_json(to_json(report));
}

constexpr std::array files{
    File{"report.json", "report", "report", "json", "everything, as JSON", report_json},
    File{"report.csv", "csv", "csv", "csv", "a record for each contestant of each row", results_csv},
    File{"samples.csv", "samples", "csv", "samples_csv", "a record for each timed run", samples_csv},
    File{"report.html", "html", "html", "html", "everything, as one page for a browser", page::render},
};

}  // namespace

std::vector<Output> report_outputs() {
  std::vector<Output> outputs;
  outputs.reserve(files.size() + 1);
  for (const File& file : files) outputs.push_back({file.output, file.kind, file.help});
  outputs.push_back(
      {"listings", "listings", "a folder of each kernel's Rust, PTX and SASS, and their diffs"});
  return outputs;
}

std::vector<Option> copy_options() {
  std::vector<Option> options;
  options.reserve(files.size());
  for (const File& file : files)
    options.push_back({file.option, OXIDE_TYPE_OUTPUT_PATH, concat("where to copy ", file.name)});
  return options;
}

void publish(Context& context, const report::Report& report) {
  const report::Report published = Anonymizer(context).report(report);
  Lines names;
  Lines copies;
  for (const File& file : files) {
    const std::string content = file.content(published);
    write_file(context.work_dir() / file.name, content);
    context.publish(file.output, context.work_dir() / file.name);
    names.emplace_back(file.name);

    const Value copy = context.option(file.option);
    if (!copy.present()) continue;
    try {
      write_file(copy.path(), content);
      copies.push_back(concat("\nCopied ", file.name, " to ", printable(copy.text())));
    } catch (const std::runtime_error& error) {
      context.fail_check(concat(file.name, " was not copied: ", error.what()),
                         concat("set `", file.option, "` to a file that can be written"));
    }
  }
  const fs::path listings = context.work_dir() / "listings";
  write_listings(listings, published);
  context.publish("listings", listings);
  if (!published.texts.empty()) names.emplace_back("listings/");

  const std::string why = print_why(report);
  context.result(concat(print_report(report), why.empty() ? "" : "\n\n", why, "\n\nFiles in ",
                        context.work_dir().string(), ": ", join(names, ", "), join(copies, "")));
  record_winners(context, published);
}

}  // namespace oxide::compare
