#include "run/worker.hpp"

#include <fcntl.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <system_error>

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

double seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

Worker::Worker(Task task, Listener listener) : task_(std::move(task)), listener_(std::move(listener)) {
  const Descriptor events = open_pipe(events_);
  const Descriptor output = open_pipe(output_);
  const pid_t engine = getpid();
  std::fflush(nullptr);
  process_ = fork();
  if (process_ < 0) throw std::system_error(errno, std::generic_category(), "cannot start a worker");
  if (process_ == 0) work(task_.body, engine, events.number(), output.number());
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
  if (info.si_pid == 0 && !timed_out && fault_.empty()) {
    // Not among the outcome's messages, which should not depend on the machine's speed.
    if (seconds() >= seconds_before_notice && !std::exchange(noticed_, true))
      listener_({Level::Info, "still running"});
    return std::nullopt;
  }

  outcome_.seconds = seconds();
  const int wait_status = kill_and_reap();
  read_pipes(true);
  if (returned_) {
    outcome_.status = judge(*returned_);
  } else {
    outcome_.status = Status::Failed;
    outcome_.ending = timed_out ? Ending::TimedOut : Ending::Crashed;
    tell(describe_fault(wait_status, timed_out));
  }
  return std::move(outcome_);
}

std::vector<int> Worker::descriptors() const {
  return {events_.number(), output_.number()};
}

std::optional<double> Worker::seconds_left() const {
  if (entered_) return plugin_timeout_ - seconds_since(*entered_);
  return task_.timeout && started_ ? std::optional(*task_.timeout - seconds()) : std::nullopt;
}

std::optional<double> Worker::seconds_until_notice() const {
  return started_ && !noticed_ ? std::optional(seconds_before_notice - seconds()) : std::nullopt;
}

double Worker::seconds() const {
  return started_ ? seconds_since(*started_) : 0;
}

void Worker::read_pipes(bool last) {
  read_available(output_, output_bytes_);
  relay_output(last);
  read_available(events_, event_bytes_);
  std::string_view unread = event_bytes_;
  while (const std::optional<Event> event = decode(unread)) {
    if (fault_.empty()) take(*event);
  }
  event_bytes_.erase(0, event_bytes_.size() - unread.size());
}

void Worker::take(const Event& event) {
  if (const auto* message = std::get_if<Message>(&event)) {
    tell(*message);
  } else if (const auto* published = std::get_if<Published>(&event)) {
    std::erase_if(outcome_.outputs, [&](const Published& it) { return it.output == published->output; });
    outcome_.outputs.push_back(*published);
  } else if (const auto* dependency = std::get_if<Dependency>(&event)) {
    outcome_.dependencies.push_back(*dependency);
  } else if (const auto* returned = std::get_if<Returned>(&event)) {
    returned_ = returned->status;
  } else if (const auto* ended = std::get_if<PartEnded>(&event); ended != nullptr && task_.part_ended) {
    outcome_.status = judge(ended->status);
    task_.part_ended(std::exchange(outcome_, {}));
  } else if (const auto* entering = std::get_if<Entering>(&event)) {
    place_ = *entering;
    entered_ = std::chrono::steady_clock::now();
  } else if (std::holds_alternative<Started>(event)) {
    place_.moment.clear();
    entered_.reset();
    started_ = std::chrono::steady_clock::now();
  } else if (const auto* threw = std::get_if<Threw>(&event)) {
    fault_ = "threw " + threw->what;
  } else {
    fault_ = "wrote to a file descriptor of the engine's";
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

Status Worker::judge(std::int32_t returned) {
  if (returned == OXIDE_OK) return Status::Done;
  if (outcome_.failure().empty()) {
    tell({Level::Error,
          concat("returned status ", returned, " without saying why, in ", place_.plugin.string())});
  }
  if (returned == OXIDE_CHECK_FAILED) return Status::CheckFailed;
  return returned == OXIDE_BAD_CONFIG ? Status::BadConfig : Status::Failed;
}

Message Worker::describe_fault(int wait_status, bool timed_out) const {
  Message message;
  if (!fault_.empty()) {
    message.text = fault_;
  } else if (timed_out) {
    message.text = concat("timed out after ", entered_ ? plugin_timeout_ : task_.timeout.value_or(0), " s");
    message.fix = entered_ ? "if it is only slow, raise OXIDE_PLUGIN_TIMEOUT" : "raise its 'timeout'";
  } else if (WIFSIGNALED(wait_status)) {
    const int number = WTERMSIG(wait_status);
    message.text = concat("crashed with signal ", number, " (", strsignal(number), ")");
  } else {
    message.text =
        concat("exited with status ", WEXITSTATUS(wait_status), started_ ? " before it finished," : "");
  }
  if (!place_.plugin.empty()) message.text += " in " + place_.plugin.string();
  if (!place_.moment.empty()) message.text += (place_.plugin.empty() ? " " : ", ") + place_.moment;
  return message;
}

}  // namespace oxide::core
