// A plugin that breaks down on request. It speaks C, so that no wrapper catches what it throws.
// A copy named MOMENT-FAULT.so breaks at that moment. Its stage is named after the file, and has options that
// break its `check` and its `run`. Only those of cacheable.so and llvm-emit.so are cacheable.
#include <dlfcn.h>
#include <oxide/plugin.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>

namespace {

bool poisoned = false;

/// Not _exit, in which TSan objects to a process that ends inside dlopen.
void end_process() {
  syscall(SYS_exit_group, 0);
}

/// Leaves one process below us in a session of its own, and one whose parent is gone. Says so in the file
/// `alive`, which all keep open.
void start_strays() {
  std::FILE* alive = std::fopen("alive", "a");
  if (alive == nullptr) return;
  std::array<int, 2> ready{};
  if (pipe(ready.data()) != 0) std::abort();
  if (fork() == 0) {
    setsid();
    const bool is_between = fork() == 0;
    if (is_between && fork() != 0) end_process();
    for (const int end : ready) close(end);
    sleep(600);
    end_process();
  }
  close(ready[1]);
  char nothing = 0;
  if (read(ready[0], &nothing, 1) != 0) std::abort();
  std::fputs("started\n", alive);
  std::fflush(alive);
}

void break_down(const std::string& fault) {
  if (fault.empty()) return;
  start_strays();
  if (fault == "segv" || poisoned) {
    std::signal(SIGSEGV, SIG_DFL);
    std::raise(SIGSEGV);
  }
  if (fault == "abort") std::abort();
  if (fault == "exit") end_process();
  if (fault == "std") throw std::out_of_range("far out");
  if (fault == "int") throw 7;  // NOLINT(bugprone-std-exception-baseclass, hicpp-exception-baseclass)
  if (fault == "poison") poisoned = true;
  for (int descriptor = 3; fault == "noise" && descriptor < 64; ++descriptor) {
    struct stat status{};
    if (fstat(descriptor, &status) == 0 && S_ISFIFO(status.st_mode) &&
        write(descriptor, "\0\0\0\0\0\0\0", 8) < 0)
      continue;
  }
  while (fault == "hang") pause();
}

std::string own_name() {
  Dl_info found{};
  dladdr(&poisoned, &found);
  return std::filesystem::path(found.dli_fname).stem();
}

/// The variable FAULTY does what a name does.
void reach(const std::string& moment) {
  const char* variable = std::getenv("FAULTY");
  const std::string name = variable != nullptr ? variable : own_name();
  if (name.starts_with(moment + "-")) break_down(name.substr(moment.size() + 1));
}

struct Lifetime {
  Lifetime() { reach("load"); }
  ~Lifetime() { reach("unload"); }  // NOLINT(bugprone-exception-escape)
} const lifetime;                   // NOLINT(bugprone-throwing-static-initialization)

std::string option(const oxide_context* context, const std::string& name) {
  for (const oxide_value* const* item = context->options->items; *item != nullptr; ++item) {
    if ((*item)->key == name) return (*item)->text;
  }
  return "";
}

void log_call(const char* callback) {
  if (const char* log = std::getenv("FAULTY_LOG"))
    std::ofstream(log, std::ios::app) << callback << ' ' << getpid() << '\n';
}

std::int32_t check(const oxide_context* context) {
  log_call("check");
  break_down(option(context, "check"));
  return OXIDE_OK;
}

std::int32_t run(const oxide_context* context) {
  log_call("run");
  break_down(option(context, "run"));
  const std::string path = std::string(context->work_dir) + "/main.txt";
  std::ofstream(path) << "fine\n";
  context->publish(context, "main", path.c_str(), nullptr);
  return OXIDE_OK;
}

std::int32_t doctor(const oxide_context* /*context*/) {
  reach("doctor");
  return OXIDE_OK;
}

const oxide_option check_option{.size = sizeof(oxide_option), .name = "check", .type = OXIDE_TYPE_STRING};
const oxide_option run_option{.size = sizeof(oxide_option), .name = "run", .type = OXIDE_TYPE_STRING};
const std::array<const oxide_option*, 3> options{&check_option, &run_option};
const oxide_output output{.size = sizeof(oxide_output), .name = "main", .kind = "text"};
const std::array<const oxide_output*, 2> outputs{&output};
const std::array<const char*, 2> kinds{"text"};

}  // namespace

const oxide_plugin* oxide_plugin_entry() {
  reach("entry");
  static const std::string name = own_name();
  static oxide_stage stage{.size = sizeof(oxide_stage),
                           .name = name.c_str(),
                           .flags = name == "cacheable" || name == "llvm-emit" ? OXIDE_STAGE_CACHEABLE : 0U,
                           .input_flags = OXIDE_INPUT_OPTIONAL,
                           .input_kinds = kinds.data(),
                           .outputs = outputs.data(),
                           .options = options.data(),
                           .run = run,
                           .check = check,
                           .doctor = doctor};
  if (name == "declare-wild") {
    std::signal(SIGSEGV, SIG_DFL);
    stage.help = reinterpret_cast<const char*>(8);  // NOLINT(performance-no-int-to-ptr)
  }
  if (name == "declare-short") stage.size = 0;
  static const std::array<const oxide_stage*, 3> stages{&stage, name == "declare-twice" ? &stage : nullptr};
  static const oxide_plugin plugin{sizeof(oxide_plugin), OXIDE_ABI_VERSION, stages.data()};
  return &plugin;
}
