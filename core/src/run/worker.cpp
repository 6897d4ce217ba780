#include "run/worker.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <system_error>

#include "base/console.hpp"
#include "run/locks.hpp"
#include "run/wire.hpp"

namespace oxide::core {
namespace {

constexpr std::size_t max_output_bytes = std::size_t{1} << 20U;
constexpr double seconds_before_notice = 3;

/// Returns the end to write, and makes `reader` the other, which never blocks.
Descriptor open_pipe(Descriptor& reader) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  reader = Descriptor(ends[0]);
  return Descriptor(ends[1]);
}

/// Takes at most what a pipe can hold, so that a worker that never stops writing cannot keep us here.
void read_available(Descriptor& pipe, std::string& bytes) {
  std::array<char, 65536> chunk{};
  for (int chunks = 0; pipe.is_open() && chunks < 16; ++chunks) {
    const ssize_t count = read(pipe.number(), chunk.data(), chunk.size());
    if (count < 0) return;
    if (count == 0) pipe = Descriptor();
    bytes.append(chunk.data(), static_cast<std::size_t>(count));
  }
}

/// Gives the new process ordinary signals, and makes its whole group die with the engine, even on kill -9.
void detach_from(pid_t engine) {
  setpgid(0, 0);
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGCHLD, SIGPIPE}) std::signal(number, SIG_DFL);
  const int engine_died = SIGRTMIN;
  std::signal(engine_died, [](int /*number*/) { kill(0, SIGKILL); });
  prctl(PR_SET_PDEATHSIG, engine_died);
  if (getppid() != engine) _exit(1);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
}

/// noexcept, because an exception that left a plugin would otherwise unwind into the engine's copy.
[[noreturn]] void work(const Call& call, int events, int output) noexcept {
  const Descriptor nothing(open("/dev/null", O_RDONLY | O_CLOEXEC));
  dup2(nothing.number(), STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  const auto send = [events](const Event& event) { write_all(events, encode(event)); };

  Descriptor lock;
  if (const std::string& name = call.type->exclusive_resource; !name.empty() && !call.work_dir.empty()) {
    lock = lock_resource(name, [&] {
      send(Message{Level::Info, "waiting for another oxide-pipeline run to release " + quote(name)});
    });
  }
  send(Started{});
  const std::int32_t status = invoke(call, [&](const Notice& notice) { std::visit(send, notice); });
  std::fflush(nullptr);
  send(Returned{status});
  _exit(0);
}

}  // namespace

Worker::Worker(const Call& call, std::optional<double> timeout, Listener listener)
    : timeout_(timeout), listener_(std::move(listener)), plugin_(call.type->file) {
  if (call.type->preload) call.type->preload();
  const Descriptor events = open_pipe(events_);
  const Descriptor output = open_pipe(output_);
  const pid_t engine = getpid();
  std::fflush(nullptr);
  process_ = fork();
  if (process_ < 0) throw std::system_error(errno, std::generic_category(), "cannot start a worker");
  if (process_ == 0) {
    detach_from(engine);
    work(call, events.number(), output.number());
  }
  setpgid(process_, process_);  // Both sides do, so that the group exists whichever runs first.
}

Worker::~Worker() {
  if (process_ > 0) kill_and_reap();
}

std::optional<Outcome> Worker::advance() {
  // Not reaping yet keeps the group's number ours until the rest of the group is killed.
  siginfo_t info{};
  waitid(P_PID, static_cast<id_t>(process_), &info, WEXITED | WNOHANG | WNOWAIT);
  read_pipes(false);
  const bool timed_out = info.si_pid == 0 && seconds_left().value_or(1) <= 0;
  if (info.si_pid == 0 && !timed_out) {
    // Not among the outcome's messages, which should not depend on the machine's speed.
    if (seconds() >= seconds_before_notice && !std::exchange(noticed_, true))
      listener_({Level::Info, "still running"});
    return std::nullopt;
  }

  outcome_.seconds = seconds();
  const int wait_status = kill_and_reap();
  read_pipes(true);
  outcome_.status = judge(wait_status, timed_out);
  return std::move(outcome_);
}

std::vector<int> Worker::descriptors() const {
  return {events_.number(), output_.number()};
}

std::optional<double> Worker::seconds_left() const {
  return timeout_ && started_ ? std::optional(*timeout_ - seconds()) : std::nullopt;
}

std::optional<double> Worker::seconds_until_notice() const {
  return started_ && !noticed_ ? std::optional(seconds_before_notice - seconds()) : std::nullopt;
}

double Worker::seconds() const {
  return started_ ? std::chrono::duration<double>(std::chrono::steady_clock::now() - *started_).count() : 0;
}

void Worker::read_pipes(bool last) {
  read_available(output_, output_bytes_);
  relay_output(last);
  read_available(events_, event_bytes_);
  while (const std::optional<Event> event = decode(event_bytes_)) {
    if (const auto* message = std::get_if<Message>(&*event)) {
      tell(*message);
    } else if (const auto* published = std::get_if<Published>(&*event)) {
      std::erase_if(outcome_.outputs, [&](const Published& it) { return it.output == published->output; });
      outcome_.outputs.push_back(*published);
    } else if (const auto* dependency = std::get_if<Dependency>(&*event)) {
      outcome_.dependencies.push_back(*dependency);
    } else if (const auto* returned = std::get_if<Returned>(&*event)) {
      returned_ = returned->status;
    } else {
      started_ = std::chrono::steady_clock::now();
    }
  }
}

/// Passes on whole lines, up to a limit.
void Worker::relay_output(bool last) {
  const bool all = last || output_bytes_.size() > max_output_bytes;
  const std::size_t count = all ? output_bytes_.size() : output_bytes_.rfind('\n') + 1;
  if (count > 0 && output_relayed_ < max_output_bytes) {
    tell({Level::Output, output_bytes_.substr(0, count)});
    output_relayed_ += count;
    if (output_relayed_ >= max_output_bytes)
      tell({Level::Warning, "it printed over 1 MiB; the rest is dropped"});
  }
  output_bytes_.erase(0, count);
}

void Worker::tell(const Message& message) {
  outcome_.messages.push_back(message);
  listener_(message);
}

int Worker::kill_and_reap() {
  const pid_t process = std::exchange(process_, 0);
  kill(-process, SIGKILL);
  kill(process, SIGKILL);
  int status = 0;
  while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

Status Worker::judge(int wait_status, bool timed_out) {
  if (!returned_) {
    if (timed_out) {
      tell({Level::Error, concat("timed out after ", timeout_.value_or(0), " s"), "raise its 'timeout'"});
    } else if (WIFSIGNALED(wait_status)) {
      const int number = WTERMSIG(wait_status);
      tell({Level::Error,
            concat("crashed with signal ", number, " (", strsignal(number), ") in ", plugin_.string())});
    } else {
      tell({Level::Error, concat("exited with status ", WEXITSTATUS(wait_status), " before it finished, in ",
                                 plugin_.string())});
    }
    return Status::Failed;
  }
  if (*returned_ == OXIDE_OK) return Status::Done;
  if (outcome_.failure().empty()) {
    tell(
        {Level::Error, concat("returned status ", *returned_, " without saying why, in ", plugin_.string())});
  }
  if (*returned_ == OXIDE_CHECK_FAILED) return Status::CheckFailed;
  return *returned_ == OXIDE_BAD_CONFIG ? Status::BadConfig : Status::Failed;
}

}  // namespace oxide::core
