// A cacheable stage that reads what it is told to, and says so.
#include <cstdlib>
#include <fstream>
#include <oxide/plugin.hpp>
#include <sstream>

/// From a library of its own, which a test can replace.
extern "C" const char* recipe_word();

namespace {

namespace fs = std::filesystem;
using oxide::Context;
using oxide::Value;

std::string content(const fs::path& path) {
  std::ostringstream text;
  if (fs::is_regular_file(path)) text << std::ifstream(path).rdbuf();
  return text.str();
}

std::string gather(Context& context) {
  std::string text;
  for (const oxide::Artifact& input : context.inputs()) text += content(input.path);
  if (const Value source = context.option("source"); source.present())
    text += content(fs::is_directory(source.path()) ? source.path() / "deep/file" : source.path());
  const auto each = [&](const char* option, std::uint32_t what, const auto& read) {
    for (const Value& item : context.option(option).items()) {
      const std::string name =
          what == OXIDE_DEPEND_VARIABLE ? item.text() : (context.config_dir() / item.text()).string();
      text += read(name);
      // As if a checkout changed between a compiler's reading and its listing what it read.
      if (const char* folder = std::getenv("RECIPE_SWAPS")) {
        fs::rename(folder, "old");
        fs::rename("new", folder);
      }
      context.depend(what, name, "1.0");
    }
  };
  each("files", OXIDE_DEPEND_FILE, content);
  each("tools", OXIDE_DEPEND_TOOL, [](const std::string& /*name*/) { return ""; });
  each("lists", OXIDE_DEPEND_NAMES, [](const std::string& /*name*/) { return ""; });
  each("variables", OXIDE_DEPEND_VARIABLE, [](const std::string& name) {
    const char* value = std::getenv(name.c_str());
    return std::string(value != nullptr ? value : "");
  });
  return text;
}

void cook(Context& context) {
  const std::string twist = context.option("twist").text();
  const fs::path work = context.work_dir();
  std::string text = gather(context);
  if (twist == "library") text += recipe_word();
  if (twist == "place") text += work.string();
  if (twist == "unknown") context.depend(OXIDE_DEPEND_UNKNOWN, "the weather");
  if (twist == "warn") {
    const fs::path source = context.config_dir() / (context.label() + ".rs");
    context.warn("see " + (work / "dish").string() + " for " + source.string() + " \xff",
                 context.option("twist"));
  }
  if (twist == "fail") throw oxide::Error("burnt");
  if (twist == "mismatch") context.fail_check("too salty");

  fs::create_directories(work / "side/empty");
  std::ofstream(work / "dish") << text;
  std::ofstream(work / "side/script") << std::string(context.option("padding").integer(), '#');
  fs::permissions(work / "side/script", fs::perms::owner_exec, fs::perm_options::add);
  std::ofstream(work / "menu") << "a manifest";
  if (const Value copy = context.option("copy_to"); copy.present()) std::ofstream(copy.path()) << text;
  // What an editor, or another run, does while the stage runs.
  if (const char* file = std::getenv("RECIPE_EDITS")) std::ofstream(file) << "edited\n";
  if (const char* file = std::getenv("RECIPE_REMOVES")) fs::remove(file);
  context.info("cooking");
  context.result(context.label() + " made <" + text + ">");
  context.publish("dish", work / "dish", work / "menu");
}

oxide::Option list(const char* name) {
  return {.name = name, .type = OXIDE_TYPE_LIST, .children = {{}}};
}

oxide::Stage declare() {
  if (const char* log = std::getenv("RECIPE_LOADS")) std::ofstream(log, std::ios::app) << "loaded\n";
  return {.name = "recipe",
          .flags = OXIDE_STAGE_CACHEABLE,
          .input_kinds = {"text"},
          .input_flags = OXIDE_INPUT_OPTIONAL,
          .outputs = {{.name = "dish", .kind = "text"}},
          .options = {{.name = "source", .type = OXIDE_TYPE_INPUT_PATH},
                      {.name = "copy_to", .type = OXIDE_TYPE_OUTPUT_PATH},
                      {.name = "padding", .type = OXIDE_TYPE_INTEGER, .default_value = "0"},
                      list("files"),
                      list("tools"),
                      list("lists"),
                      list("variables"),
                      {.name = "twist",
                       .type = OXIDE_TYPE_CHOICE,
                       .default_value = "none",
                       .choices = {"none", "library", "place", "unknown", "warn", "fail", "mismatch"}}},
          .run = cook};
}

void check_picky(Context& context) {
  const std::string mood = context.option("mood").text();
  const Value source = context.option("source");
  if (mood == "cross" || (source.present() && content(source.path()) == "bad"))
    throw oxide::Error("not today");
  if (mood == "wary") context.warn("hmm");
}

oxide::Stage declare_checked() {
  return {.name = "picky",
          .flags = OXIDE_STAGE_CACHEABLE,
          .options = {{.name = "source", .type = OXIDE_TYPE_INPUT_PATH},
                      {.name = "mood",
                       .type = OXIDE_TYPE_CHOICE,
                       .default_value = "calm",
                       .choices = {"calm", "wary", "cross"}}},
          .run = [](Context& /*context*/) {},
          .check = check_picky};
}

}  // namespace

OXIDE_PLUGIN(declare(), declare_checked())
