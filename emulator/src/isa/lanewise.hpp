// Makes a handler from a plain function of one lane's values.
#pragma once

#include <bit>
#include <tuple>
#include <type_traits>
#include <utility>

#include "isa/instruction.hpp"

namespace oxide::emulator {

/// As a function's first parameter, this is the instruction's `mode`, and takes no slot.
struct Mode {
  std::uint64_t bits;
};

template <class T>
T from_register(std::uint64_t bits) {
  if constexpr (std::is_same_v<T, float>)
    return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  else if constexpr (std::is_same_v<T, double>)
    return std::bit_cast<double>(bits);
  else
    return static_cast<T>(bits);
}

template <class T>
std::uint64_t to_register(T value) {
  if constexpr (std::is_same_v<T, float>)
    return std::bit_cast<std::uint32_t>(value);
  else if constexpr (std::is_same_v<T, double>)
    return std::bit_cast<std::uint64_t>(value);
  else
    return static_cast<std::uint64_t>(value);
}

template <class Body>
[[gnu::always_inline]] inline void for_each_lane(LaneMask mask, Body body) {
  for (; mask != 0; mask &= mask - 1) body(static_cast<unsigned>(std::countr_zero(mask)));
}

namespace detail {

template <class T>
std::tuple<T> as_tuple(T value) {
  return {value};
}
template <class... Ts>
std::tuple<Ts...> as_tuple(std::tuple<Ts...> values) {
  return values;
}

template <class... Args, class Call, std::size_t... In, std::size_t... Out>
void each_lane(const Instruction& instruction, Lanes& lanes, Call call, std::index_sequence<In...> /*inputs*/,
               std::index_sequence<Out...> /*outputs*/) {
  const std::array<Row*, sizeof...(Out)> out{&lanes.out(instruction.slots[Out])...};
  const std::array<const Row*, sizeof...(In)> in{&lanes.in(instruction.slots[sizeof...(Out) + In])...};
  for_each_lane(lanes.mask, [&](unsigned lane) {
    const auto results = as_tuple(call(from_register<Args>((*in[In])[lane])...));
    (((*out[Out])[lane] = to_register(std::get<Out>(results))), ...);
  });
}

template <class Result>
using Outputs = std::make_index_sequence<std::tuple_size_v<decltype(as_tuple(std::declval<Result>()))>>;

template <auto function, class Result, class... Args>
void run(const Instruction& instruction, Lanes& lanes, Result (* /*signature*/)(Args...)) {
  each_lane<Args...>(
      instruction, lanes, [](Args... args) { return function(args...); }, std::index_sequence_for<Args...>(),
      Outputs<Result>());
}

template <auto function, class Result, class... Args>
void run(const Instruction& instruction, Lanes& lanes, Result (* /*signature*/)(Mode, Args...)) {
  each_lane<Args...>(
      instruction, lanes, [mode = Mode{instruction.mode}](Args... args) { return function(mode, args...); },
      std::index_sequence_for<Args...>(), Outputs<Result>());
}

}  // namespace detail

/// The slots are the results, several if it returns a std::tuple, then the arguments.
template <auto function>
void lanewise(const Instruction& instruction, Lanes& lanes) {
  detail::run<function>(instruction, lanes, +function);
}

}  // namespace oxide::emulator
