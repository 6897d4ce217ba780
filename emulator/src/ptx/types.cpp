#include <array>

#include "ptx/syntax.hpp"

namespace oxide::emulator::ptx {
namespace {

struct Row {
  std::string_view name;
  unsigned bytes;
};

// In the order of Type.
constexpr auto rows = std::to_array<Row>({
    {"pred", 1},  {"b8", 1},    {"b16", 2},    {"b32", 4},    {"b64", 8},  {"b128", 16},  {"u8", 1},
    {"u16", 2},   {"u32", 4},   {"u64", 8},    {"s8", 1},     {"s16", 2},  {"s32", 4},    {"s64", 8},
    {"u16x2", 4}, {"s16x2", 4}, {"f16", 2},    {"f16x2", 4},  {"bf16", 2}, {"bf16x2", 4}, {"tf32", 4},
    {"f32", 4},   {"f64", 8},   {"e4m3x2", 2}, {"e5m2x2", 2},
});
static_assert(rows.size() == static_cast<std::size_t>(Type::e5m2x2) + 1);

}  // namespace

std::optional<Type> type_named(std::string_view name) {
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].name == name) return static_cast<Type>(i);
  }
  return std::nullopt;
}

std::string_view name_of(Type type) {
  return rows[static_cast<std::size_t>(type)].name;
}

unsigned bytes_of(Type type) {
  return rows[static_cast<std::size_t>(type)].bytes;
}

}  // namespace oxide::emulator::ptx
