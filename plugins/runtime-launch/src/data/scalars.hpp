// Scalars of every width, between text and little-endian bytes. Types here satisfy is_scalar.
#pragma once

#include <oxide/plugin.hpp>
#include <string>

#include "data/types.hpp"

namespace oxide::launch {

using Wide = unsigned __int128;
using SignedWide = __int128;

/// Integers are passed as 128 bits, sign-extended if their type is signed. So are bool and char.
Wide load_integer(const Type& type, const char* at);
void store_integer(const Type& type, char* at, Wide value);
Wide smallest(const Type& type);
Wide largest(const Type& type);
bool is_less(const Type& type, Wide a, Wide b);

double load_float(const Type& type, const char* at);
/// Rounds to nearest, ties to even.
void store_float(const Type& type, char* at, double value);

/// These throw ConfigError at `value` if it is not of the type, or out of its range.
Wide parse_integer(const Type& type, Value value);
double parse_float(const Type& type, Value value);
bool parse_bool(Value value);
void parse_scalar(const Type& type, Value value, char* at);
std::uint64_t parse_u64(Value value);
double parse_f64(Value value);

/// With enough digits to tell it from every other value.
std::string print_scalar(const Type& type, const char* at);

/// "`text`", "a list" or "a map".
std::string describe(Value value);

}  // namespace oxide::launch
