#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <vector>

namespace oxide::launch {

using Message = std::vector<std::string>;

/// A forked process that answers requests. It sees this process's memory as it was when the Child was made.
class Child {
 public:
  explicit Child(const std::function<Message(const Message&)>& answer);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  /// Waits for its end, and so for that of its CUDA context.
  ~Child();

  /// What `answer` throws is thrown here as oxide::Error, and so is the child's death. With `timeout_seconds`
  /// other than 0, it is ended after that long.
  Message ask(Message request, unsigned timeout_seconds = 0);

  /// What it wrote to standard output since the last call, also if it has died.
  std::string take_printed();

 private:
  /// Returns its status.
  int finish();

  pid_t process_ = 0;
  int socket_ = -1;
  int printed_ = -1;
  off_t taken_ = 0;
};

}  // namespace oxide::launch
