#include "config/text_file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "config/yaml.hpp"

namespace oxide::core {
namespace {

constexpr int milliseconds_for_a_writer = 1000;

/// Returns 0, or an errno.
int read_bounded(int descriptor, std::string& text) {
  // A pipe reads as empty until its writer has opened it.
  pollfd wanted{.fd = descriptor, .events = POLLIN};
  poll(&wanted, 1, milliseconds_for_a_writer);
  fcntl(descriptor, F_SETFL, 0);
  std::array<char, 65536> chunk{};
  while (text.size() <= max_config_bytes) {
    const ssize_t count = read(descriptor, chunk.data(), chunk.size());
    if (count == 0) break;
    if (count > 0) text.append(chunk.data(), static_cast<std::size_t>(count));
    if (count < 0 && errno != EINTR) return errno;
  }
  return 0;
}

}  // namespace

std::string read_config_bytes(const std::filesystem::path& file, const std::string& name) {
  const std::string failed = "cannot read the config " + quote(name) + ": ";
  // Without O_NONBLOCK, opening a pipe waits for a writer for ever.
  const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  std::string text;
  const int error = descriptor < 0 ? errno : read_bounded(descriptor, text);
  if (descriptor >= 0) close(descriptor);
  if (error == EISDIR) throw UsageError(failed + "it is a folder");
  if (error != 0) throw UsageError(failed + std::generic_category().message(error));
  if (text.size() > max_config_bytes) throw UsageError(failed + "it is larger than 4 MiB");
  if (std::error_code ignored; text.empty() && std::filesystem::is_fifo(file, ignored))
    throw UsageError(failed + "it is a pipe, and nothing was written to it");
  return text;
}

}  // namespace oxide::core
