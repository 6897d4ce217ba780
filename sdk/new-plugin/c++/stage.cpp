#include <fstream>
#include <oxide/plugin.hpp>
#include <string>

namespace {

// Before any stage runs. The engine has already checked each option against its declaration.
void check(oxide::Context& context) {
  const oxide::Value word = context.option("word");
  if (word.text().empty()) throw oxide::ConfigError(word, "'word' is empty", "name what to look for");
}

void run(oxide::Context& context) {
  const oxide::Artifact input = context.input();
  const std::string word = context.option("word").text();

  std::ifstream text(input.path);
  int count = 0;
  for (std::string line; std::getline(text, line);) count += line.find(word) != std::string::npos ? 1 : 0;
  if (!text.eof()) throw oxide::Error("cannot read " + input.path.string());

  const std::filesystem::path path = context.work_dir() / "count.txt";
  std::ofstream output(path);
  output << count << '\n';
  output.close();
  if (!output) throw oxide::Error("cannot write " + path.string());

  context.publish("count", path);
  context.result("lines of " + input.label + " with " + word + ": " + std::to_string(count));
}

}  // namespace

OXIDE_PLUGIN(oxide::Stage{.name = "@NAME@",
                          .help = "Counts the lines that have a word",
                          .input_kinds = {"*"},  // Or only some, such as {"ptx"}.
                          .outputs = {{.name = "count", .kind = "line-count", .help = "The number, as text"}},
                          .options = {{.name = "word", .help = "What to look for", .default_value = "fma"}},
                          .run = run,
                          .check = check})
