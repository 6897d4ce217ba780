#include "driver/interrupt.hpp"

#include <csignal>

namespace oxide::emulator::driver {
namespace {

struct sigaction host_action;
std::atomic<std::atomic<bool>*> watched = nullptr;

void on_interrupt(int signal, siginfo_t* information, void* context) {
  if (std::atomic<bool>* flag = watched) *flag = true;
  if ((host_action.sa_flags & SA_SIGINFO) != 0) {
    host_action.sa_sigaction(signal, information, context);
  } else {
    host_action.sa_handler(signal);
  }
}

}  // namespace

InterruptWatch::InterruptWatch(std::atomic<bool>& flag) {
  struct sigaction action{};
  sigaction(SIGINT, nullptr, &action);
  if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) return;
  // Ours is there already in a child that was forked during a launch.
  if (action.sa_sigaction != on_interrupt) host_action = action;
  watched = &flag;
  action.sa_sigaction = on_interrupt;
  action.sa_flags |= SA_SIGINFO;
  installed_ = sigaction(SIGINT, &action, nullptr) == 0;
}

InterruptWatch::~InterruptWatch() {
  watched = nullptr;
  struct sigaction action{};
  if (!installed_ || sigaction(SIGINT, nullptr, &action) != 0) return;
  // The host may have chosen another handler meanwhile.
  if (action.sa_sigaction == on_interrupt) sigaction(SIGINT, &host_action, nullptr);
}

}  // namespace oxide::emulator::driver
