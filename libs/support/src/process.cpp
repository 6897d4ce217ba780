#include "oxide/support/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <oxide/plugin.hpp>
#include <sstream>
#include <system_error>

#include "oxide/support/text.hpp"

namespace oxide {
namespace {

namespace fs = std::filesystem;
using Environment = std::map<std::string, std::string>;

constexpr const char* default_search_path = "/usr/bin:/bin";

std::string quote(const std::string& word) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=/.,:@%";
  if (!word.empty() && word.find_first_not_of(plain) == std::string::npos) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

Environment environment_of(const Command& command) {
  Environment variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (const char* equals = std::strchr(*entry, '='))
      variables[std::string(*entry, equals - *entry)] = equals + 1;
  }
  for (const auto& [name, value] : command.environment) {
    if (value) {
      variables[name] = *value;
    } else {
      variables.erase(name);
    }
  }
  return variables;
}

// posix_spawnp would search our PATH, not the command's.
std::string locate(const std::string& program, const std::string& search_path) {
  if (program.find('/') != std::string::npos) return program;
  return fs::absolute(search_for_program(program, search_path).back());
}

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

class Pipe {
 public:
  Pipe() {
    if (pipe2(ends_.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    close(ends_[0]);
    close_writer();
  }
  int reader() const { return ends_[0]; }
  int writer() const { return ends_[1]; }
  void close_writer() {
    if (ends_[1] >= 0) close(std::exchange(ends_[1], -1));
  }

 private:
  std::array<int, 2> ends_{};
};

pid_t spawn(const Command& command, const Pipe& out, const Pipe& err) {
  if (command.arguments.empty()) throw Error("cannot run an empty command");
  const Environment variables = environment_of(command);
  const auto search_path = variables.find("PATH");
  const std::string program = locate(
      command.arguments[0], search_path != variables.end() ? search_path->second : default_search_path);
  std::vector<std::string> arguments = command.arguments;
  std::vector<std::string> assignments;
  assignments.reserve(variables.size());
  for (const auto& [name, value] : variables) assignments.push_back(concat(name, '=', value));

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, out.writer(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, err.writer(), STDERR_FILENO);
  if (!command.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());
  pid_t child = 0;
  const int code = posix_spawn(&child, program.c_str(), &actions, nullptr, pointers_to(arguments).data(),
                               pointers_to(assignments).data());
  posix_spawn_file_actions_destroy(&actions);
  if (code != 0) throw Error(concat("cannot run ", program, ": ", std::generic_category().message(code)));
  return child;
}

void drain(const Pipe& out, const Pipe& err, Finished& finished) {
  std::array<pollfd, 2> streams{{{out.reader(), POLLIN, 0}, {err.reader(), POLLIN, 0}}};
  const std::array<std::string*, 2> sinks{&finished.out, &finished.err};
  std::array<char, 65536> chunk;
  while (streams[0].fd >= 0 || streams[1].fd >= 0) {
    if (poll(streams.data(), streams.size(), -1) < 0) continue;
    for (std::size_t i = 0; i < streams.size(); ++i) {
      if (streams[i].revents == 0) continue;
      const ssize_t count = read(streams[i].fd, chunk.data(), chunk.size());
      if (count > 0) {
        sinks[i]->append(chunk.data(), static_cast<std::size_t>(count));
      } else if (count == 0 || errno != EINTR) {
        streams[i].fd = -1;
      }
    }
  }
}

}  // namespace

std::string Command::shell_line() const {
  std::vector<std::string> words;
  if (!folder.empty()) words = {"cd", quote(folder.string()), "&&"};
  if (!environment.empty()) words.emplace_back("env");
  for (const auto& [name, value] : environment) {
    if (!value) words.push_back("-u " + quote(name));
  }
  for (const auto& [name, value] : environment) {
    if (value) words.push_back(quote(concat(name, '=', *value)));
  }
  // `env` would take such a program for one more variable.
  if (!arguments.empty() && arguments[0].find('=') != std::string::npos) words.emplace_back("nice -n 0");
  for (const std::string& argument : arguments) words.push_back(quote(argument));
  return join(words, " ");
}

std::string Finished::ending() const {
  if (signal == 0) return concat("exited with status ", exit_code);
  return concat("was killed by signal ", signal, " (", strsignal(signal), ")");
}

std::vector<fs::path> search_for_program(const std::string& name, const std::string& search_path) {
  std::vector<fs::path> tried;
  std::istringstream folders(search_path);
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (folder.empty()) continue;
    const fs::path& candidate = tried.emplace_back(fs::path(folder) / name);
    if (access(candidate.c_str(), X_OK) == 0 && !fs::is_directory(candidate)) return tried;
  }
  throw Error(concat("cannot run ", name, ": it is not on PATH"));
}

std::string inherited_search_path() {
  const char* path = std::getenv("PATH");
  return path != nullptr ? path : default_search_path;
}

Finished run_command(const Command& command) {
  Pipe out;
  Pipe err;
  const pid_t child = spawn(command, out, err);
  out.close_writer();
  err.close_writer();
  Finished finished;
  drain(out, err, finished);
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) throw std::system_error(errno, std::generic_category(), "waitpid");
  }
  finished.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
  finished.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  return finished;
}

Finished run_checked(const Command& command) {
  Finished finished = run_command(command);
  if (finished.ok()) return finished;
  std::string output = finished.out + finished.err;
  output.erase(output.find_last_not_of('\n') + 1);
  throw Error(concat(fs::path(command.arguments[0]).filename().string(), " ", finished.ending(),
                     output.empty() ? "" : ":\n", output),
              "to repeat it: " + command.shell_line());
}

}  // namespace oxide
