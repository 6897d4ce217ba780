// Stages that show what they were given, and misbehave on request.
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <oxide/plugin.hpp>
#include <stdexcept>

namespace {

using oxide::Context;

std::string first_line(const std::filesystem::path& path) {
  std::ifstream file(path);
  std::string line;
  std::getline(file, line);
  return line;
}

void misbehave(Context& context, const std::string& fault) {
  if (fault == "crash") std::raise(SIGKILL);
  if (fault == "exit") std::exit(0);
  if (fault == "throw")
    throw oxide::Error("it broke", "look at " + (context.work_dir() / "main.txt").string());
  if (fault == "config") throw oxide::ConfigError(context.option("fault"), "a late complaint");
  if (fault == "mismatch") context.fail_check("the results differ");
  if (fault == "warn") context.warn("take care");
  if (fault == "chatter") std::puts("stray words");
  if (fault == "outside") context.publish("main", "/dev/null");
  while (fault == "hang") pause();
}

void probe(Context& context) {
  const std::filesystem::path work = context.work_dir();
  const std::string fault = context.option("fault").text();
  std::ofstream(work / "main.txt") << context.option("say").text() << "\n";
  std::ofstream(work / "extra.txt") << "extra\n";
  std::ofstream(work / "kernels.json") << "manifest of " << context.label() << "\n";
  if (fault != "forget") context.publish("main", work / "main.txt", work / "kernels.json");
  context.publish("extra", work / "extra.txt");
  context.result(context.label() + " says " + context.option("say").text());
  if (const oxide::Value tally = context.option("tally"); tally.present())
    std::ofstream(tally.text(), std::ios::app) << context.label() << "\n";
  misbehave(context, fault);
}

void check_probe(Context& context) {
  if (context.option("say").text() == "too much") throw std::out_of_range("far out");
  if (context.option("fault").text() == "early") {
    throw oxide::ConfigError(context.option("fault"), "an early complaint", "choose another");
  }
}

void examine_probe(Context& context) {
  if (std::getenv("PROBE_IS_MISSING") != nullptr) throw oxide::Error("no probe", "install one");
  context.info("found, fault " + context.option("fault").text());
}

void launch(Context& context) {
  context.result("device " + context.device() + ", cache " + context.cache_dir().string());
  for (const oxide::Artifact& input : context.inputs()) {
    context.result(input.label + ": " +
                   (input.failure.empty() ? first_line(input.path) + " [" + first_line(input.manifest) + "]"
                                          : "failed: " + input.failure));
  }
  for (const oxide::Value& file : context.option("files").items())
    context.result("read " + first_line(file.path()));
  for (const oxide::Value& note : context.option("notes").items())
    context.result("note <" + note.text() + ">");
  if (const oxide::Value save = context.option("save"); save.present()) {
    std::filesystem::create_directories(save.path().parent_path());
    std::ofstream(save.path()) << "saved\n";
  }
}

std::string spell(const oxide::Value& map) {
  std::string text;
  for (const oxide::Value& item : map.items())
    text += (text.empty() ? "" : " ") + item.key() + "=" + item.text();
  return "{" + text + "}";
}

/// Its output is a line that tells of the call and of each input.
void contest(Context& context) {
  std::string line = context.label() + spell(context.variant()) + " size " + context.option("size").text();
  for (const oxide::Artifact& input : context.inputs()) {
    line += "; " + input.label + spell(input.variant) + " " + input.stage + " <" +
            (input.failure.empty() ? first_line(input.path) : input.failure) + ">";
    if (input.options.present()) line += " width " + input.options["width"].text();
  }
  std::ofstream(context.work_dir() / "main.txt") << line << "\n";
  context.publish("main", context.work_dir() / "main.txt");
}

void sum_up(Context& context) {
  for (const oxide::Artifact& input : context.inputs()) {
    context.result(input.label + spell(input.variant) + ": " +
                   (input.failure.empty() ? first_line(input.path) : input.failure));
  }
  std::filesystem::copy_file(context.history(), context.work_dir() / "history.json");
}

void read_source(Context& context) {
  std::filesystem::copy_file(context.option("source").path(), context.work_dir() / "main.txt");
  context.info("read it");
  context.publish("main", context.work_dir() / "main.txt");
}

oxide::Stage declare_reader() {
  return {.name = "reader",
          .help = "Copies its source",
          .outputs = {{.name = "main", .kind = "text"}},
          .options = {{.name = "source", .type = OXIDE_TYPE_INPUT_PATH, .required = true}},
          .run = read_source};
}

oxide::Stage declare_probe() {
  return {.name = "probe",
          .help = "Says something",
          .input_kinds = {"text"},
          .input_flags = OXIDE_INPUT_OPTIONAL,
          .outputs = {{.name = "main", .kind = "text"}, {.name = "extra", .kind = "text"}},
          .options = {{.name = "say", .help = "What to say", .default_value = "hi"},
                      {.name = "fault",
                       .type = OXIDE_TYPE_CHOICE,
                       .default_value = "none",
                       .choices = {"none", "crash", "exit", "throw", "config", "mismatch", "chatter",
                                   "outside", "hang", "forget", "early", "warn"}},
                      {.name = "tally", .help = "A file that gets a line for each run"}},
          .run = probe,
          .check = check_probe,
          .doctor = examine_probe};
}

oxide::Stage declare_launcher() {
  return {
      .name = "launcher",
      .help = "Shows its inputs",
      .flags = OXIDE_STAGE_LAUNCHES,
      .input_kinds = {"text"},
      .input_flags = OXIDE_INPUT_MANY | OXIDE_INPUT_SURVIVES_FAILURE,
      .options = {{.name = "files", .type = OXIDE_TYPE_LIST, .children = {{.type = OXIDE_TYPE_INPUT_PATH}}},
                  {.name = "notes", .type = OXIDE_TYPE_ANY},
                  {.name = "save", .type = OXIDE_TYPE_OUTPUT_PATH}},
      .exclusive_resource = "test-device",
      .run = launch};
}

oxide::Stage declare_contest() {
  return {.name = "contest",
          .help = "Tells of its contestants",
          .flags = OXIDE_STAGE_LAUNCHES,
          .input_kinds = {"text"},
          .input_flags = OXIDE_INPUT_MANY | OXIDE_INPUT_SURVIVES_FAILURE | OXIDE_INPUT_CONTESTANTS,
          .outputs = {{.name = "main", .kind = "row"}},
          .options = {{.name = "size", .default_value = "1"}, {.name = "width", .default_value = "1"}},
          .run = contest};
}

oxide::Stage declare_summary() {
  return {.name = "summary",
          .help = "Shows every row, and keeps its history",
          .input_kinds = {"row"},
          .input_flags = OXIDE_INPUT_MANY | OXIDE_INPUT_SURVIVES_FAILURE | OXIDE_INPUT_ALL_VARIANTS,
          .options = {{.name = "contestants", .type = OXIDE_TYPE_AXES}},
          .run = sum_up,
          .history_kinds = {"text"}};
}

}  // namespace

OXIDE_PLUGIN(declare_reader(), declare_probe(), declare_launcher(), declare_contest(), declare_summary())
