// The stage `traffic-report`. It reads the counters of the pass `count-traffic` after a launch, prints the
// lines that move the most bytes, and writes them all as an artifact of a kind of its own.
#include <algorithm>
#include <cstring>
#include <fstream>
#include <iomanip>
#include <oxide/plugin.hpp>
#include <set>
#include <sstream>

namespace {

namespace fs = std::filesystem;

struct Line {
  std::string place;
  std::uint64_t loaded = 0;
  std::uint64_t stored = 0;
};

std::string read_file(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw oxide::Error("cannot read " + path.string());
  return {std::istreambuf_iterator<char>(file), {}};
}

// Those that moved any bytes, with the most first.
std::vector<Line> read_lines(const fs::path& launch) {
  // The header of a .npy file is one line, after ten bytes that may hold anything.
  const std::string npy = read_file(launch / "traffic.npy");
  std::string_view counters = std::string_view(npy).substr(npy.find('\n', 10) + 1);
  const auto next = [&] {
    std::uint64_t count = 0;
    if (counters.size() < sizeof count) throw oxide::Error("too few counters in " + launch.string());
    std::memcpy(&count, counters.data(), sizeof count);
    counters.remove_prefix(sizeof count);
    return count;
  };
  std::vector<Line> lines;
  std::istringstream places(read_file(launch / "traffic.txt"));
  for (std::string place; std::getline(places, place);) {
    const Line line{place, next(), next()};
    if (line.loaded + line.stored > 0) lines.push_back(line);
  }
  std::ranges::sort(lines, std::greater(),
                    [](const Line& line) { return std::pair(line.loaded + line.stored, line.place); });
  return lines;
}

std::string in_quotes(const std::string& field) {
  std::ostringstream out;
  out << std::quoted(field, '"', '"');
  return out.str();
}

void run(oxide::Context& context) {
  std::set<fs::path> launches;  // Each is CONTESTANT/LAUNCH.KERNEL.
  for (const fs::path& file : fs::recursive_directory_iterator(context.input().path)) {
    if (file.filename() == "traffic.npy") launches.insert(file.parent_path());
  }
  if (launches.empty()) {
    throw oxide::Error("no contestant that ran has counters",
                       "give an llvm-emit stage `llvm_passes_after: count-traffic`");
  }

  const fs::path path = context.work_dir() / "traffic.csv";
  std::ofstream csv(path);
  csv << "contestant,launch,place,loaded,stored\n";
  for (const fs::path& launch : launches) {
    const std::string contestant = launch.parent_path().filename();
    std::ostringstream table;
    table << "bytes moved by " << contestant << " in launch " << launch.filename().string() << '\n'
          << std::setw(12) << "loaded" << std::setw(12) << "stored" << "  line";
    std::int64_t shown = 0;
    for (const auto& [place, loaded, stored] : read_lines(launch)) {
      csv << in_quotes(contestant) << ',' << in_quotes(launch.filename().string()) << ',' << in_quotes(place)
          << ',' << loaded << ',' << stored << '\n';
      if (shown++ < context.option("lines").integer())
        table << '\n' << std::setw(12) << loaded << std::setw(12) << stored << "  " << place;
    }
    context.result(table.str());
  }
  if (!csv.flush()) throw oxide::Error("cannot write " + path.string());
  context.publish("traffic", path);
}

}  // namespace

OXIDE_PLUGIN(oxide::Stage{
    .name = "traffic-report",
    .help = "Shows the source lines that loaded and stored the most bytes",
    .input_kinds = {"appended-buffers"},
    .outputs = {{"traffic", "memory-traffic", "The bytes of each contestant, launch and line, as CSV"}},
    .options = {{"lines", OXIDE_TYPE_INTEGER, "How many lines to show for each launch", "10"}},
    .run = run})
