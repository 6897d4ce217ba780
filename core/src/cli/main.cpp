#include <csignal>
#include <map>
#include <oxide/plugin.hpp>

#include "base/console.hpp"
#include "cli/commands.hpp"
#include "cli/completion.hpp"
#include "cli/json_report.hpp"
#include "run/worker_pool.hpp"

namespace oxide::core {
namespace {

int dispatch(const Arguments& arguments) {
  // A shell's start-up file runs this, so it loads no plugin.
  if (arguments.command == "completion") {
    print(completion_script(arguments.operand));
    return 0;
  }
  if (arguments.command == "doctor") return command_doctor(arguments);
  const std::map<std::string, int (*)(const Engine&)> commands{{"run", command_run},
                                                               {"compile", command_compile},
                                                               {"check", command_check},
                                                               {"graph", command_graph},
                                                               {"pack", command_pack},
                                                               {"stages", command_stages},
                                                               {"merge", command_merge},
                                                               {"diff", command_diff},
                                                               {"cache", command_cache},
                                                               {"show", command_show},
                                                               {"schema", command_schema},
                                                               {"paths", command_paths},
                                                               {"new-plugin", command_new_plugin}};
  return commands.at(arguments.command)(Engine(arguments));
}

int run_program(const Names& words) {
  std::optional<Arguments> arguments;
  const auto fail = [&](int status, const Message& message, bool already_shown = false) {
    if (!already_shown) print_diagnostic(render(message));
    if (arguments && arguments->json) print(json_report(status, message));
    return status;
  };
  try {
    if (words.size() == 2 && words[0] == complete_command) {
      print(complete(words[1]));
      return 0;
    }
    arguments = parse_arguments(words);
    return arguments ? dispatch(*arguments) : 0;
  } catch (const Interrupted& interruption) {
    std::raise(interruption.signal());
    return 128 + interruption.signal();
  } catch (const ChecksFailed& error) {
    return fail(error.status(), error.message(), true);
  } catch (const UsageError& error) {
    return fail(2, error.message());
  } catch (const Error& error) {
    return fail(1, {Level::Error, error.what(), error.fix()});
  } catch (const std::exception& error) {
    return fail(1, {Level::Error, error.what()});
  }
}

}  // namespace
}  // namespace oxide::core

int main(int count, char** words) {
  oxide::core::reserve_standard_output();
  std::signal(SIGPIPE, SIG_IGN);  // A reader that has seen enough must not stop a run halfway.
  try {
    return oxide::core::run_program({words + 1, words + count});
  } catch (const std::exception&) {
    return 1;  // Reporting the error failed too.
  }
}
