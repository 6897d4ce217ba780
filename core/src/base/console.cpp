#include "base/console.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <string>
#include <system_error>

namespace oxide::core {
namespace {

constexpr std::string_view erase_line = "\r\033[K";

int results = STDOUT_FILENO;
std::string status;

/// A line that wrapped could not be erased. No character is wider than its bytes are many.
std::string fit_to_terminal(std::string_view line) {
  winsize size{};
  const std::size_t width =
      ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
  std::size_t end = width - 1;
  while (end > 0 && end < line.size() && (static_cast<unsigned char>(line[end]) & 0xC0U) == 0x80U) --end;
  std::string fitted(line.substr(0, end));
  for (char& byte : fitted) {
    if (static_cast<unsigned char>(byte) < ' ') byte = ' ';
  }
  return fitted;
}

}  // namespace

void reserve_standard_output() {
  // A closed stream's number would go to the next file that we open. Writing to this one fails as it should.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
  results = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  dup2(STDERR_FILENO, STDOUT_FILENO);
}

void release_standard_output() {
  dup2(results, STDOUT_FILENO);
}

void print(std::string_view text) {
  if (write_all(results, text) || errno == EPIPE) return;
  throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

void close_standard_output() {
  close(results);
}

void print_diagnostic(std::string_view text) {
  write_all(STDERR_FILENO, status.empty() ? text : std::string(erase_line).append(text).append(status));
}

bool can_show_status() {
  const char* terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) == 1 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

void show_status(std::string_view line) {
  std::string fitted = fit_to_terminal(line);
  if (fitted == status) return;
  status = std::move(fitted);
  write_all(STDERR_FILENO, std::string(erase_line).append(status));
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno == EAGAIN) {  // Whoever shares the stream has made it non-blocking.
      pollfd stream{descriptor, POLLOUT, 0};
      poll(&stream, 1, -1);
    } else if (written < 0 && errno != EINTR) {
      return false;
    }
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

}  // namespace oxide::core
