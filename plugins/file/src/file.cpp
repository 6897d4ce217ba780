// The stage `file`: brings an artifact in from disk.
#include <filesystem>
#include <oxide/plugin.hpp>

namespace oxide::file {
namespace {

namespace fs = std::filesystem;

/// Empty if it has none.
fs::path find_manifest(const Context& context) {
  if (const Value given = context.option("manifest"); given.present()) return given.path();
  const fs::path beside = context.option("path").text() + ".manifest.json";
  return fs::exists(beside) ? beside : fs::path();
}

// A copy, so that the outputs show what this run read even if the file is edited later.
void run(Context& context) {
  const fs::path source = context.option("path").path();
  const fs::path folder = fs::weakly_canonical(source) / "";
  if ((context.work_dir() / "").native().starts_with(folder.native())) {
    throw ConfigError(context.option("path"), "this folder holds the run's own outputs",
                      "choose a folder outside it with --out");
  }
  const fs::path payload = context.work_dir() / source.filename();
  std::error_code error;
  fs::copy(source, payload, fs::copy_options::recursive, error);
  if (error) throw Error("cannot copy " + source.string() + ": " + error.message());

  fs::path manifest;
  if (const fs::path original = find_manifest(context); !original.empty()) {
    manifest = payload.string() + ".manifest.json";
    fs::copy_file(original, manifest, error);
    if (error) throw Error("cannot copy " + original.string() + ": " + error.message());
  }
  context.publish("artifact", payload, manifest);
}

Stage declare() {
  return {.name = "file",
          .help = "Brings in an artifact from a file or folder, such as PTX that was edited by hand",
          .outputs = {{.name = "artifact", .help = "A copy of it", .kind_option = "kind"}},
          .options = {{.name = "path",
                       .type = OXIDE_TYPE_INPUT_PATH,
                       .help = "The file or folder",
                       .required = true},
                      {.name = "kind", .help = "What it holds, such as ptx or llvm-ir", .required = true},
                      {.name = "manifest",
                       .type = OXIDE_TYPE_INPUT_PATH,
                       .help = "Its kernel manifest. Default: PATH.manifest.json, if there is one"}},
          .run = run};
}

}  // namespace
}  // namespace oxide::file

OXIDE_PLUGIN(oxide::file::declare())
