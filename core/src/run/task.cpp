#include "run/task.hpp"

#include <cxxabi.h>
#include <fcntl.h>
#include <sys/prctl.h>

#include <boost/core/demangle.hpp>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "base/console.hpp"
#include "plugins/declarations.hpp"
#include "run/children.hpp"
#include "run/locks.hpp"

namespace oxide::core {
namespace {

/// Gives the new process ordinary signals, and makes all that it starts die with the engine, even on kill -9.
void detach_from(pid_t engine) {
  setpgid(0, 0);
  adopt_orphans(true);
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGCHLD, SIGPIPE}) std::signal(number, SIG_DFL);
  const auto die = [](int /*number*/) {
    kill_children();
    kill(0, SIGKILL);
  };
  const int engine_died = SIGRTMIN;
  std::signal(engine_died, die);
  prctl(PR_SET_PDEATHSIG, engine_died);
  if (getppid() != engine) _exit(1);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
}

/// Our own copy of the unwinder fills in its tables on its first throw. Until then it aborts on an exception
/// that a plugin's copy threw.
void prepare_to_catch() {
  try {
    throw std::exception();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
  }
}

std::string name_of_thrown_type() {
  const std::type_info* type = abi::__cxa_current_exception_type();
  return type != nullptr ? boost::core::demangle(type->name()) : "an exception of another language";
}

}  // namespace

Task task_of(const Call& call, std::optional<double> timeout) {
  const auto body = [&call](const Send& send) {
    Descriptor lock;
    if (const std::string& name = call.type->exclusive_resource; !name.empty() && !call.work_dir.empty()) {
      lock = lock_resource(name, [&] {
        send(Message{Level::Info, "waiting for another oxide-pipeline run to release " + quote(name)});
      });
    }
    send(Entering{call.type->file, "while it was loaded"});
    if (call.type->plugin) call.type->plugin->try_to_load();
    send(Started{});
    const std::int32_t status = invoke(call, [&](const Notice& notice) { std::visit(send, notice); });
    lock.release();  // The device is in use until the process has ended.
    return status;
  };
  return {body, timeout};
}

double plugin_timeout() {
  const char* written = std::getenv("OXIDE_PLUGIN_TIMEOUT");
  if (written == nullptr || *written == '\0') return 20;
  char* end = nullptr;
  const double seconds = std::strtod(written, &end);
  if (*end == '\0' && seconds > 0) return seconds;
  throw UsageError("OXIDE_PLUGIN_TIMEOUT cannot be " + quote(written), "give the seconds, such as 60");
}

void work(const Body& body, pid_t engine, int events, int output) noexcept {
  detach_from(engine);
  close_standard_output();
  const Descriptor nothing(open("/dev/null", O_RDONLY | O_CLOEXEC));
  dup2(nothing.number(), STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  const Send send = [events](const Event& event) { write_all(events, encode(event)); };
  prepare_to_catch();
  Event last;
  try {
    last = Returned{body(send)};
  } catch (const std::exception& error) {
    last = Threw{name_of_thrown_type() + " (" + error.what() + ")"};
  } catch (...) {
    last = Threw{name_of_thrown_type()};
  }
  std::fflush(nullptr);
  kill_children();
  send(last);
  _exit(0);  // No plugin's destructors run, so a fault in them costs nothing.
}

}  // namespace oxide::core
