// Changes a JSON document's values rather than its bytes, which would hardly ever get past the parser.
#include <array>
#include <cstring>
#include <map>
#include <oxide/support/json.hpp>
#include <random>
#include <vector>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace {

namespace json = boost::json;

/// A value, and the key that it or its list stands under. Values of one key mean the same sort of thing.
struct Slot {
  std::string_view key;
  json::value* value;
};

void collect(json::value& value, std::string_view key, std::vector<Slot>& slots) {
  slots.push_back({key, &value});
  if (json::object* object = value.if_object()) {
    for (json::key_value_pair& member : *object) collect(member.value(), member.key(), slots);
  } else if (json::array* array = value.if_array()) {
    for (json::value& item : *array) collect(item, key, slots);
  }
}

class Mutator {
 public:
  explicit Mutator(unsigned seed) : random_(seed) {}

  std::size_t below(std::size_t limit) { return random_() % limit; }

  void mutate(json::value& root) {
    slots_.clear();
    collect(root, "", slots_);
    remember();
    const Slot slot = pick(slots_);
    json::value& value = *slot.value;
    if (below(64) == 0) {
      value = json::value(*pick(slots_).value);
    } else if (below(3) == 0) {
      value = like(slot);
    } else if (value.is_object()) {
      change_members(value.get_object(), like(slot));
    } else if (value.is_array()) {
      change_items(value.get_array());
    } else if (value.is_string()) {
      value = changed_text(std::string(value.get_string()));
    } else if (value.is_bool()) {
      value = !value.get_bool();
    } else {
      value = changed_number(value.is_int64() ? value.get_int64() : 0);
    }
  }

 private:
  using Memory = std::map<std::pair<std::string, json::kind>, std::vector<json::value>>;

  template <class List>
  typename List::value_type pick(const List& list) {
    return list[below(list.size())];
  }

  static std::vector<json::value>& remembered(const Slot& slot) {
    static Memory memory;
    return memory[{std::string(slot.key), slot.value->kind()}];
  }

  // So that one document gets the statements, types and names of others.
  void remember() {
    for (int i = 0; i < 4; ++i) {
      const Slot slot = pick(slots_);
      std::vector<json::value>& values = remembered(slot);
      (values.size() < 256 ? values.emplace_back() : values[below(values.size())]) = *slot.value;
    }
  }

  json::value like(const Slot& slot) {
    if (!remembered(slot).empty() && below(2) == 0) return pick(remembered(slot));
    std::vector<Slot> others;
    for (const Slot& other : slots_) {
      if (other.value->kind() == slot.value->kind() && other.key == slot.key) others.push_back(other);
    }
    return *pick(others).value;
  }

  void change_members(json::object& object, const json::value& other) {
    if (const json::object& donor = other.get_object(); !donor.empty() && below(3) != 0) {
      const json::key_value_pair& member = donor.begin()[below(donor.size())];
      object[member.key()] = member.value();
    } else if (!object.empty()) {
      object.erase(object.begin() + below(object.size()));
    }
  }

  void change_items(json::array& array) {
    if (array.empty()) return;
    const std::size_t at = below(array.size());
    switch (below(4)) {
      case 0: array.erase(array.begin() + at); break;
      case 1: array.resize(at); break;
      case 2: array.push_back(json::value(array[at])); break;
      default: array[at] = json::value(array[below(array.size())]);
    }
  }

  std::string changed_text(std::string text) {
    static constexpr std::array integers{
        "0", "1", "255", "4294967296", "18446744073709551615", "340282366920938463463374607431768211455"};
    const auto consists_of = [&](const char* letters) {
      return !text.empty() && text.find_first_not_of(letters) == std::string::npos;
    };
    if (consists_of("0123456789") && below(2) == 0) return pick(integers);
    if (below(4) == 0) return text.substr(0, below(text.size() + 1));
    if (consists_of("0123456789abcdef")) {
      text[below(text.size())] = "0123456789abcdef"[below(16)];
      return text;
    }
    const std::size_t size = text.size();
    text.resize(size + 8);
    text.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(text.data()), size, text.size()));
    return text;
  }

  std::uint64_t changed_number(std::uint64_t number) {
    switch (below(6)) {
      case 0: return number + 1;
      case 1: return number - 1;
      case 2: return (std::uint64_t{1} << below(64)) - below(2);
      case 3: return std::uint64_t{1} << below(8);
      default: return below(2) == 0 ? below(4) : below(32);
    }
  }

  std::mt19937 random_;
  std::vector<Slot> slots_;
};

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
  Mutator mutator(seed);
  json::parse_options options;
  options.max_depth = 128;
  options.allow_invalid_utf8 = true;
  json::error_code error;
  json::value root = json::parse({reinterpret_cast<const char*>(data), size}, error, {}, options);
  if (error || mutator.below(64) == 0) return LLVMFuzzerMutate(data, size, most);
  do {
    mutator.mutate(root);
  } while (mutator.below(3) == 0);
  const std::string text = json::serialize(root);
  if (text.size() > most) return size;
  std::ranges::copy(text, data);
  return text.size();
}
