// The functions that the driver gives to every module.
#include <algorithm>
#include <cstdio>
#include <cstring>

#include "machine/instructions/families.hpp"

namespace oxide::emulator {
namespace {

// A system call's registers: after the frame's base, its result and its parameters.
constexpr Slot result_slot = 1;
constexpr Slot first_parameter_slot = 2;
constexpr std::uint64_t steps_per_call = 1024;

// One thread's view of its call.
struct Caller {
  const Lanes& lanes;
  unsigned lane;

  Warp& warp() const { return *lanes.warp; }
  std::uint64_t argument(unsigned index) const { return lanes.in(first_parameter_slot + index)[lane]; }

  template <class T>
  T read(std::uint64_t address) const {
    T value{};
    std::memcpy(&value, warp().locate({Space::generic, sizeof(T), {.reads = true}}, lane, address),
                sizeof(T));
    return value;
  }

  std::string read_string(std::uint64_t address, std::size_t limit = 1U << 20) const {
    if (address == 0) return "(null)";
    std::string text;
    while (text.size() < limit) {
      const char next = read<char>(address + text.size());
      if (next == '\0') break;
      text += next;
    }
    return text;
  }
};

class Formatter {
 public:
  explicit Formatter(const Caller& caller)
      : caller_(caller), format_(caller.read_string(caller.argument(0))), arguments_(caller.argument(1)) {}

  std::string run() {
    constexpr std::size_t max_output = 1U << 20;  // The size of CUDA's buffer.
    std::string text;
    while (next_ < format_.size() && text.size() < max_output)
      text += format_[next_] == '%' ? convert() : std::string(1, format_[next_++]);
    return text;
  }

  std::uint32_t arguments_used() const { return used_; }

 private:
  static constexpr int max_field = 1 << 16;

  template <class T>
  T argument() {
    arguments_ = align_up(arguments_, sizeof(T)) + sizeof(T);
    ++used_;
    return caller_.read<T>(arguments_ - sizeof(T));
  }

  std::string take_any_of(const char* letters) {
    const std::size_t count = std::strspn(format_.c_str() + next_, letters);
    next_ += count;
    return format_.substr(next_ - count, count);
  }

  bool take(char letter) {
    if (format_[next_] != letter) return false;
    ++next_;
    return true;
  }

  int take_number() {
    if (take('*')) return std::clamp(argument<std::int32_t>(), -max_field, max_field);
    int number = 0;
    for (const char digit : take_any_of("0123456789"))
      number = std::min(number * 10 + (digit - '0'), max_field);
    return number;
  }

  template <class T>
  static std::string print(const std::string& specification, int width, int precision, T value) {
    std::string text(std::max(0, std::snprintf(nullptr, 0, specification.c_str(), width, precision, value)),
                     '\0');
    std::snprintf(text.data(), text.size() + 1, specification.c_str(), width, precision, value);
    return text;
  }

  // The host's `snprintf` sees only specifications that are built here.
  std::string convert() {
    const std::size_t start = next_++;
    const std::string prefix = "%" + take_any_of("#0- +") + "*.*";
    const int width = take_number();
    const int precision = take('.') ? take_number() : -1;
    const std::string size = take_any_of("hlzjt");
    const char letter = next_ < format_.size() ? format_[next_++] : '?';
    if (letter == '%') return "%";
    if (std::strchr("diouxX", letter) != nullptr) {
      if (size.empty() || size == "h" || size == "hh")
        return print(prefix + size + letter, width, precision, argument<std::uint32_t>());
      return print(prefix + "ll" + letter, width, precision, argument<unsigned long long>());
    }
    if (std::strchr("eEfFgGaA", letter) != nullptr)
      return print(prefix + letter, width, precision, argument<double>());
    if (letter == 'c') return print(prefix + letter, width, -1, argument<std::int32_t>());
    if (letter == 'p') return print(prefix + letter, width, -1, host_pointer(argument<std::uint64_t>()));
    if (letter != 's') return format_.substr(start, next_ - start);
    const auto address = argument<std::uint64_t>();
    const std::string text =
        precision < 0 ? caller_.read_string(address) : caller_.read_string(address, precision);
    return print(prefix + letter, width, precision, text.c_str());
  }

  const Caller& caller_;
  const std::string format_;
  std::size_t next_ = 0;
  std::uint64_t arguments_;
  std::uint32_t used_ = 0;
};

std::uint64_t print_formatted(const Caller& caller) {
  if (caller.argument(0) == 0) return to_register(-1);
  Formatter formatter(caller);
  caller.warp().block.grid.print(formatter.run());
  return formatter.arguments_used();
}

std::string bracketed(const Extent& position) {
  return "[" + std::to_string(position[0]) + "," + std::to_string(position[1]) + "," +
         std::to_string(position[2]) + "]";
}

// In the words of NVIDIA's driver, which hosts may parse.
std::uint64_t fail_assertion(const Caller& caller) {
  const Block& block = caller.warp().block;
  const Extent thread = position_in(block.grid.launch.block, caller.warp().thread_in_block(caller.lane));
  caller.warp().fail(Fault::Kind::assertion, caller.lane,
                     caller.read_string(caller.argument(1)) + ":" +
                         std::to_string(static_cast<std::uint32_t>(caller.argument(2))) + ": " +
                         caller.read_string(caller.argument(3)) + ": block: " + bracketed(block.position) +
                         ", thread: " + bracketed(thread) + " Assertion `" +
                         caller.read_string(caller.argument(0)) + "` failed.");
}

std::uint64_t allocate(const Caller& caller) {
  Grid& grid = caller.warp().block.grid;
  return grid.memory.allocate_on_heap(caller.argument(0), grid.launch.heap_bytes);
}

std::uint64_t release(const Caller& caller) {
  Memory::State& memory = caller.warp().block.grid.memory;
  const std::uint64_t address = caller.argument(0);
  if (address != 0 && !memory.release(address, Memory::State::Origin::heap))
    caller.warp().fail(
        Fault::Kind::illegal_address, caller.lane,
        "`free` got " + hex(address) + ", which is no live result of `malloc`: " + memory.describe(address));
  return 0;
}

template <std::uint64_t (*function)(const Caller&)>
void system_call(const Instruction& instruction, Lanes& lanes) {
  set_result(instruction, lanes, [&](unsigned lane) { return function({lanes, lane}); });
  lanes.warp->spend(steps_per_call);
  lanes.warp->return_from_call(lanes.mask);
}

struct SystemCall {
  std::string_view name;
  unsigned parameters;
  Handler handler;
};

constexpr auto system_calls = std::to_array<SystemCall>({
    {"vprintf", 2, system_call<print_formatted>},
    {"__assertfail", 5, system_call<fail_assertion>},
    {"malloc", 1, system_call<allocate>},
    {"free", 1, system_call<release>},
});

}  // namespace

bool define_system_call(Code& code) {
  const auto call = std::ranges::find(system_calls, code.name, &SystemCall::name);
  if (call == system_calls.end() || code.is_entry) return false;
  code.steps = {{.instruction = {call->handler, 0, {result_slot}}, .ends_block = true}};
  code.ranks = {0};
  code.registers = first_parameter_slot + call->parameters;
  code.results = {{result_slot, 0, 8}};
  for (Slot slot = first_parameter_slot; slot < code.registers; ++slot)
    code.parameters.push_back({slot, 0, 8});
  return true;
}

}  // namespace oxide::emulator
