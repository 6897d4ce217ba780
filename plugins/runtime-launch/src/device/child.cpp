#include "device/child.hpp"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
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
#include <utility>

namespace oxide::launch {
namespace {

// On the socket: the number of parts, then each one's size and bytes. The last part of a request is its
// timeout, and that of a reply is one of these.
constexpr const char* returned = "returned";
constexpr const char* threw = "threw";

/// Calls send or recv until all of `size` is done.
template <class Byte, class Call>
bool transfer(Call call, int socket, Byte* data, std::size_t size) {
  while (size > 0) {
    const ssize_t done = call(socket, data, size, MSG_NOSIGNAL);
    if (done < 0 && errno == EINTR) continue;
    if (done <= 0) return false;
    data += done;
    size -= done;
  }
  return true;
}

bool post(int socket, const Message& message) {
  const auto send_size = [&](std::size_t size) {
    return transfer(send, socket, reinterpret_cast<const char*>(&size), sizeof size);
  };
  bool sent = send_size(message.size());
  for (const std::string& part : message)
    sent = sent && send_size(part.size()) && transfer(send, socket, part.data(), part.size());
  return sent;
}

std::optional<Message> receive(int socket) {
  std::size_t size = 0;
  const auto receive_size = [&] {
    return transfer(recv, socket, reinterpret_cast<char*>(&size), sizeof size);
  };
  if (!receive_size()) return std::nullopt;
  Message message(size);
  for (std::string& part : message) {
    if (!receive_size()) return std::nullopt;
    part.resize(size);
    if (!transfer(recv, socket, part.data(), size)) return std::nullopt;
  }
  return message;
}

void end_after(unsigned seconds) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGALRM);
  sigprocmask(SIG_UNBLOCK, &signals, nullptr);
  std::signal(SIGALRM, SIG_DFL);
  alarm(seconds);
}

[[noreturn]] void be_child(const std::function<Message(const Message&)>& answer, int socket) noexcept {
  while (std::optional<Message> request = receive(socket)) {
    end_after(std::stoul(request->back()));
    request->pop_back();
    Message reply;
    try {
      reply = answer(*request);
      reply.emplace_back(returned);
    } catch (const Error& error) {
      reply = {error.what(), error.fix(), threw};
    } catch (const std::exception& error) {
      reply = {error.what(), "", threw};
    }
    end_after(0);
    std::fflush(nullptr);  // What kernels printed.
    if (!post(socket, reply)) break;
  }
  _exit(0);
}

}  // namespace

Child::Child(const std::function<Message(const Message&)>& answer)
    : printed_(memfd_create("printed", MFD_CLOEXEC)) {
  std::array ends{-1, -1};
  std::fflush(nullptr);
  const bool connected =
      printed_ >= 0 && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0;
  process_ = connected ? fork() : -1;
  if (process_ < 0) {
    const std::string reason = std::strerror(errno);
    for (const int descriptor : {printed_, ends[0], ends[1]}) close(descriptor);
    throw Error("cannot start a process: " + reason);
  }
  if (process_ == 0) {
    // A kernel that never ends must not outlive a stage that timed out.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    close(ends[0]);
    dup2(printed_, STDOUT_FILENO);
    be_child(answer, ends[1]);
  }
  close(ends[1]);
  socket_ = ends[0];
}

Child::~Child() {
  finish();
  close(printed_);
}

int Child::finish() {
  int status = 0;
  if (socket_ < 0) return status;
  close(std::exchange(socket_, -1));
  while (waitpid(process_, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

Message Child::ask(Message request, unsigned timeout_seconds) {
  request.push_back(std::to_string(timeout_seconds));
  std::optional<Message> reply = post(socket_, request) ? receive(socket_) : std::nullopt;
  if (!reply) {
    const int status = finish();
    const Finished end{WIFEXITED(status) ? WEXITSTATUS(status) : 0,
                       WIFSIGNALED(status) ? WTERMSIG(status) : 0};
    throw Error("the process that called the driver " + end.ending());
  }
  if (reply->back() == threw) throw Error(reply->at(0), reply->at(1));
  reply->pop_back();
  return std::move(*reply);
}

std::string Child::take_printed() {
  std::string text;
  std::array<char, 4096> piece{};
  for (ssize_t size = 0; (size = pread(printed_, piece.data(), piece.size(), taken_)) > 0; taken_ += size)
    text.append(piece.data(), size);
  return text;
}

}  // namespace oxide::launch
