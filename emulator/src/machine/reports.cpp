// The wording of faults.
#include "machine/module.hpp"
#include "machine/warp.hpp"

namespace oxide::emulator {
namespace {

constexpr unsigned max_frames_shown = 12;

std::string describe(const Extent& position) {
  return "(" + std::to_string(position[0]) + ", " + std::to_string(position[1]) + ", " +
         std::to_string(position[2]) + ")";
}

std::string describe_thread(const Block& block, std::uint32_t thread) {
  return "block " + describe(block.position) + ", thread " +
         describe(position_in(block.grid.launch.block, thread));
}

std::string describe(const Code& code, std::uint32_t step) {
  const Place& place = code.places[code.place_of_step[step]];
  std::string text = "PTX line " + std::to_string(place.line);
  if (!code.is_entry) text += " in `" + code.name + "`";
  const char* separator = ", ";
  for (const ptx::SourceLine& source : place.source) {
    const auto file = code.module->files.find(source.file);
    if (source.line == 0 || file == code.module->files.end()) continue;
    text += std::exchange(separator, ", inlined at ") + file->second + ":" + std::to_string(source.line);
    if (source.column != 0) text += ":" + std::to_string(source.column);
  }
  return text;
}

std::string name_of(Access access) {
  return access.reads && access.writes ? "atomic" : access.writes ? "write" : "read";
}

std::string describe(Request request, std::uint64_t address) {
  static constexpr std::array spaces{"generic", "global", "shared", "shared", "local", "param", "const"};
  return "the " + std::to_string(request.bytes) + "-byte " + name_of(request.access) + " at " +
         spaces[static_cast<unsigned>(request.space)] + " address " + hex(address);
}

}  // namespace

// `position` is just past the step to blame.
void Warp::fail_at(Fault::Kind kind, unsigned lane, Position position, const std::string& what) const {
  std::string message = what + "\n  in kernel `" + block.grid.kernel.name + "`, " +
                        describe_thread(block, thread_in_block(lane));
  if (position.frame == nullptr) message += "\n  at " + describe(*block.grid.kernel.code, 0);
  for (unsigned shown = 0; position.frame != nullptr;
       position = {position.frame->caller, position.frame->return_step}) {
    const Code& code = *position.frame->code;
    if (code.places.empty()) continue;  // A system call.
    if (shown == max_frames_shown) {
      message += "\n  and " + std::to_string(position.frame->depth + 1) + " more calls";
      break;
    }
    message +=
        (shown++ == 0 ? "\n  at " : "\n  called from ") + describe(code, std::max(position.step, 1U) - 1);
  }
  throw Stop({kind, message});
}

void Warp::fail(Fault::Kind kind, unsigned lane, const std::string& what) const {
  fail_at(kind, lane, {frame_, step_}, what);
}

// A ready lane is shown at its next step, and a waiting one at the step that it waits in.
void Warp::fail_parked(Fault::Kind kind, const std::string& what) const {
  const unsigned lane = first_lane(ready_ != 0 ? ready_ : live_);
  fail_at(kind, lane, {parked_[lane].frame, parked_[lane].step + (ready_ != 0 ? 1 : 0)}, what);
}

void Warp::report_failed_meeting() const {
  const unsigned lane = first_lane(meeting_);
  const Arrival& arrival = arrivals_[lane];
  const LaneMask missing = lanes_where(arrival.members & live_, [&](unsigned other) {
    return (meeting_ >> other & 1) == 0 || arrivals_[other].finish != arrival.finish ||
           arrivals_[other].members != arrival.members ||
           arrivals_[other].instruction->mode != arrival.instruction->mode;
  });
  const Position& elsewhere = parked_[first_lane(missing)];
  fail_at(Fault::Kind::deadlock, lane, parked_[lane],
          "a barrier or warp collective can never complete: lanes " + hex(missing) + " of its mask " +
              hex(arrival.members) + " wait for something else, at " +
              describe(*elsewhere.frame->code, elsewhere.step - 1));
}

void Warp::fail_access(Fault::Kind kind, Request request, unsigned lane, std::uint64_t address,
                       const std::string& problem) const {
  fail(kind, lane, describe(request, address) + " " + problem);
}

void Warp::fail_race(Request request, unsigned lane, std::uint32_t address,
                     const RaceDetector::Record& earlier) const {
  const std::uint32_t threads = block.cluster.warps_per_block * warp_size;
  fail_access(Fault::Kind::race, request, lane, address,
              "races with the " + name_of(earlier.access) + " by " +
                  describe_thread(block.cluster.blocks[earlier.thread / threads], earlier.thread % threads) +
                  (earlier.code->places.empty() ? "" : " at " + describe(*earlier.code, earlier.step)));
}

}  // namespace oxide::emulator
