#include "device/child.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <optional>
#include <oxide/plugin.hpp>
#include <oxide/support/process.hpp>
#include <oxide/support/text.hpp>

namespace oxide::launch {
namespace {

// On the pipe: the number of parts, then each one's size and bytes. The last part is one of these.
constexpr const char* returned = "returned";
constexpr const char* threw = "threw";

/// Calls read or write until all of `size` is done.
template <class Byte, class Call>
bool transfer(Call call, int pipe, Byte* data, std::size_t size) {
  while (size > 0) {
    const ssize_t done = call(pipe, data, size);
    if (done < 0 && errno == EINTR) continue;
    if (done <= 0) return false;
    data += done;
    size -= done;
  }
  return true;
}

bool send(int pipe, const Reply& reply) {
  const auto send_size = [&](std::size_t size) {
    return transfer(write, pipe, reinterpret_cast<const char*>(&size), sizeof size);
  };
  bool sent = send_size(reply.size());
  for (const std::string& part : reply)
    sent = sent && send_size(part.size()) && transfer(write, pipe, part.data(), part.size());
  return sent;
}

std::optional<Reply> receive(int pipe) {
  std::size_t size = 0;
  const auto receive_size = [&] { return transfer(read, pipe, reinterpret_cast<char*>(&size), sizeof size); };
  if (!receive_size()) return std::nullopt;
  Reply reply(size);
  for (std::string& part : reply) {
    if (!receive_size()) return std::nullopt;
    part.resize(size);
    if (!transfer(read, pipe, part.data(), size)) return std::nullopt;
  }
  return reply;
}

void end_after(unsigned seconds) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGALRM);
  sigprocmask(SIG_UNBLOCK, &signals, nullptr);
  std::signal(SIGALRM, SIG_DFL);
  alarm(seconds);
}

[[noreturn]] void be_child(const std::function<Reply()>& work, int pipe) noexcept {
  Reply reply;
  try {
    reply = work();
    reply.emplace_back(returned);
  } catch (const Error& error) {
    reply = {error.what(), error.fix(), threw};
  } catch (const std::exception& error) {
    reply = {error.what(), "", threw};
  }
  std::fflush(nullptr);  // What kernels printed.
  _exit(send(pipe, reply) ? 0 : 1);
}

}  // namespace

Reply in_child(const std::function<Reply()>& work, unsigned timeout_seconds) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw Error(concat("cannot make a pipe: ", std::strerror(errno)));
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child < 0) throw Error(concat("cannot start a process: ", std::strerror(errno)));
  if (child == 0) {
    // A kernel that never ends must not outlive a stage that timed out.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    close(ends[0]);
    end_after(timeout_seconds);
    be_child(work, ends[1]);
  }
  close(ends[1]);
  std::optional<Reply> reply = receive(ends[0]);
  close(ends[0]);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (!reply) {
    const Finished end{WIFEXITED(status) ? WEXITSTATUS(status) : 0,
                       WIFSIGNALED(status) ? WTERMSIG(status) : 0};
    throw Error("the process that called the driver " + end.ending());
  }
  if (reply->back() == threw) throw Error(reply->at(0), reply->at(1));
  reply->pop_back();
  return std::move(*reply);
}

}  // namespace oxide::launch
