#include "device/session.hpp"

#include <cstring>
#include <oxide/support/text.hpp>

namespace oxide::launch {

const Gpu& Station::bare_gpu() {
  return gpu_ ? *gpu_ : gpu_.emplace(library_);
}

const Gpu& Station::gpu() {
  const Gpu& gpu = bare_gpu();
  if (!std::exchange(limited_, true)) gpu.set_limits(plan_);
  return gpu;
}

Workspace& Station::workspace() {
  return workspace_ ? *workspace_ : workspace_.emplace(gpu(), plan_);
}

Program Station::load(std::size_t contestant) {
  return load_program(gpu(), code(contestant), plan_, contestant);
}

measurements::Device Session::device() {
  const Job describe = [](Station& station, const Message&) {
    const Gpu& gpu = station.bare_gpu();
    return Message{gpu.name(), concat("sm_", gpu.level()), gpu.driver().version()};
  };
  const Message reply = ask(describe, {});
  return {emulated() ? "cpu" : "gpu", reply[0], reply[1], reply[2]};
}

std::optional<Error> Session::refusal(std::size_t contestant) {
  const Job load = [](Station& station, const Message& request) {
    const Gpu& gpu = station.gpu();
    const Code code = station.code(std::stoul(request[0]));
    try {
      load_module(gpu, code);
      return Message();
    } catch (const Error& error) {
      return Message{error.what(), error.fix()};
    }
  };
  try {
    const Message reply = ask(load, {std::to_string(contestant)});
    return reply.empty() ? std::nullopt : std::optional(Error(reply[0], reply[1]));
  } catch (const Error&) {
    return std::nullopt;  // Not the code's fault. Its first run meets this again, and reports it.
  }
}

void Session::replace_code(std::size_t contestant, Artifact code) {
  inputs_[contestant] = std::move(code);
  child_.reset();
  used_ = false;
}

// A forked process has its code at the same addresses, so a job travels as a pointer.
Message Session::ask(Job job, Message request, unsigned timeout_seconds) {
  printed_.clear();
  if (!child_) {
    child_.emplace([this](Message received) {
      Job wanted = nullptr;
      std::memcpy(static_cast<void*>(&wanted), received.back().data(), sizeof wanted);
      received.pop_back();
      return wanted(station_, received);
    });
  }
  request.emplace_back(reinterpret_cast<const char*>(&job), sizeof job);
  try {
    Message reply = child_->ask(std::move(request), timeout_seconds);
    printed_ = child_->take_printed();
    return reply;
  } catch (const Error&) {
    printed_ = child_->take_printed();
    child_.reset();
    used_ = false;
    throw;
  }
}

Message Session::launch(Job job, Message request, unsigned timeout_seconds) {
  used_ = true;
  return ask(job, std::move(request), timeout_seconds);
}

void Session::start_afresh() {
  if (std::exchange(used_, false)) child_.reset();
}

measurements::Device probe_device(const Library& library) {
  const Plan nothing;
  return Session(library, nothing, {}).device();
}

}  // namespace oxide::launch
