#include <oxide/plugin.hpp>
#include <oxide/support/files.hpp>

#include "report.hpp"
#include "table.hpp"

namespace oxide::compare {
namespace {

void run(Context& context) {
  const Report report = make_report(context.inputs(), context.option("baseline"));
  const std::filesystem::path path = context.work_dir() / "report.json";
  write_file(path, pretty_json(to_json(report)));
  context.publish("report", path);
  context.result(print_report(report));
}

Stage stage() {
  return {.name = "compare",
          .help = "Prints the checks and times of launch stages side by side",
          .input_kinds = {"measurements"},
          .input_flags = OXIDE_INPUT_MANY | OXIDE_INPUT_SURVIVES_FAILURE | OXIDE_INPUT_ALL_VARIANTS,
          .outputs = {{"report", "report", "the table, as JSON"}},
          .options = {{"baseline", OXIDE_TYPE_STRING,
                       "the contestant that times are divided by; the first unless set"},
                      {"contestants", OXIDE_TYPE_AXES,
                       "the matrix axes whose values compete within a row; the other axes make rows"}},
          .run = run,
          .history_kinds = {"ptx", "sass", "resources", "sources", "code"}};
}

}  // namespace
}  // namespace oxide::compare

OXIDE_PLUGIN(oxide::compare::stage())
