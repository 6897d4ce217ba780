// What the engine and its stages tell the user, and where in a config it points.
#pragma once

#include <cstdint>
#include <exception>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace oxide::core {

/// YAML text: a file, one `--set`, or an option's default.
struct Source {
  std::string name;
  std::filesystem::path folder;  ///< What its relative paths are relative to.
  bool is_file = false;
  std::vector<std::string> lines;
};

/// Line and column count from 1, the column in bytes.
struct Location {
  std::shared_ptr<const Source> source;
  int line = 0;
  int column = 0;
};

/// A location that needs no Source, so that it can leave a worker. A line of 0 means none.
struct Place {
  std::string file;
  int line = 0;
  int column = 0;
  std::string excerpt;
};
Place place_of(const Location& at);

/// The first five are the OXIDE_REPORT_ levels. Output is what a worker wrote to its own streams.
enum class Level : std::uint8_t { Error = 1, Warning, Info, Result, Verbatim, Output };
const char* name_of(Level level);

struct Message {
  Level level = Level::Error;
  std::string text;
  std::string fix;
  Place place;
};

/// The message as the terminal shows it, ended by a newline. `label` is the stage that it is about.
std::string render(const Message& message, const std::string& label = {});

/// The command line or the config is wrong: exit status 2.
class UsageError : public std::exception {
 public:
  explicit UsageError(Message message);
  explicit UsageError(std::string text, std::string fix = {});
  UsageError(const Location& at, std::string text, std::string fix = {});

  const Message& message() const { return *message_; }
  const char* what() const noexcept override { return message_->text.c_str(); }

 private:
  std::shared_ptr<const Message> message_;
};

}  // namespace oxide::core
