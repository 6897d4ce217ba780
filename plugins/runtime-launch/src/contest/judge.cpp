#include "contest/judge.hpp"

#include <algorithm>
#include <map>
#include <oxide/support/text.hpp>

#include "contest/trial.hpp"

namespace oxide::launch {
namespace {

bool has_floats(const Type& type) {
  const auto in = [](const std::vector<Field>& fields) {
    return std::ranges::any_of(fields, [](const Field& field) { return has_floats(field.type); });
  };
  if (type.kind == Kind::array) return has_floats(type.element[0]);
  return type.kind == Kind::floating || in(type.fields) ||
         std::ranges::any_of(type.variants, in, &manifest::Variant::fields);
}

/// `other` is a contestant's name, or empty for the expected values.
Error mismatch(const Buffer& buffer, const Difference& found, const std::string& other, Verdict verdict) {
  const std::string message =
      concat("`", buffer.name, "` differs from ", other.empty() ? "`expect`" : other, " in ",
             found.mismatches, " of ", buffer.count(), " elements; the first is ", buffer.name, "[",
             found.index, "]", found.part, " = ", found.got, other.empty() ? ", expected " : ", against ",
             found.wanted, "; the largest error is ", found.max_error);
  if (found.got == "NaN" || found.wanted == "NaN")
    return Error(message, "NaN passes only where `expect` or the `reference` holds NaN");
  if (buffer.outliers > 0 && found.misses_non_finite)
    return Error(message, "`outliers` excuses no NaN or infinity");
  if (has_floats(buffer.element))
    return Error(message, "if this is only rounding, set `rtol`, `atol` or `ulp` on the buffer");
  return Error(
      message,
      verdict == Verdict::wrong
          ? ""
          : "add `expect` or a `reference` to learn which is right, or `compare: false` if they may differ");
}

class Judge {
 public:
  explicit Judge(const Plan& plan) : plan_(plan) {}

  void alone(Entry& entry) {
    const bool wrote_any = std::ranges::any_of(entry.outcomes, &Outcome::written);
    bool met_expectation = false;
    for (std::size_t i = 0; i < plan_.buffers.size(); ++i) {
      const Buffer& buffer = plan_.buffers[i];
      if (awaits_writing(buffer) && !entry.outcomes[i].written) {
        const std::string message = "the kernel never wrote `" + buffer.name + "`";
        if (buffer.is_result() || !wrote_any) {
          entry.reject(
              Verdict::wrong,
              Error(message,
                    "if that is intended, or it only added 0, set `may_be_unwritten: true` on the buffer"));
        } else {
          entry.warnings.push_back(message +
                                   "; if that is intended, set `may_be_unwritten: true` on the buffer");
        }
      } else if (buffer.expected && !buffer.initial.empty()) {
        met_expectation = compare(i, entry, *buffer.expected, "", Verdict::wrong) || met_expectation;
      }
    }
    if (entry.passed() && met_expectation) entry.record.verdict = Verdict::ok;
  }

  /// `verdict` is for a mismatch: `wrong` if the other counts as right. Returns whether a buffer was
  /// compared.
  bool against(Entry& entry, const Entry& other, Verdict verdict) {
    bool compared = false;
    for (std::size_t i = 0; i < plan_.buffers.size(); ++i) {
      const Buffer& buffer = plan_.buffers[i];
      if (buffer.expected || !buffer.compare || !(entry.outcomes[i].written || other.outcomes[i].written))
        continue;
      compared = true;
      if (compare(i, entry, other.outcomes[i].content, other.record.name, verdict)) confirm(entry);
    }
    return compared;
  }

  static void confirm(Entry& entry) {
    if (entry.record.verdict == Verdict::unchecked) entry.record.verdict = Verdict::agrees;
  }

 private:
  /// Records the comparison of one buffer, and returns whether it passed.
  bool compare(std::size_t index, Entry& entry, std::string_view wanted, const std::string& other,
               Verdict verdict) {
    const Buffer& buffer = plan_.buffers[index];
    const std::string_view got = entry.outcomes[index].content;
    const auto [known, is_new] = differences_.try_emplace({got.data(), wanted.data()});
    Difference& found = known->second;
    if (is_new) {
      found = difference(buffer.element, got, wanted, buffer.tolerance,
                         verdict == Verdict::wrong ? Nan::matches_nan : Nan::never_matches);
    }
    measurements::Check& check = entry.record.checks.emplace_back(measurements::Check{
        buffer.name, other, buffer.count(), found.mismatches, found.max_error, found.max_relative_error});
    if (has_floats(buffer.element)) check.max_ulp_error = static_cast<double>(found.max_ulp_error);
    if (found.misses_non_finite ||
        static_cast<double>(found.mismatches) / static_cast<double>(buffer.count()) > buffer.outliers) {
      entry.reject(verdict, mismatch(buffer, found, other, verdict));
      return false;
    }
    if (found.wants_nan && !other.empty())
      entry.warnings.push_back(
          concat("`", buffer.name, "` holds NaN, and passes because that of ", other, " does too"));
    return true;
  }

  const Plan& plan_;
  /// Contestants with equal results share their memory, and are compared once.
  std::map<std::pair<const char*, const char*>, Difference> differences_;
};

}  // namespace

const Entry* judge(const Plan& plan, std::vector<Entry>& entries) {
  Judge judge(plan);
  // One that is known to be wrong casts no doubt on the others.
  std::vector<Entry*> plausible;
  for (Entry& entry : entries) {
    if (entry.passed()) judge.alone(entry);
    if (entry.passed()) plausible.push_back(&entry);
  }
  if (plan.reference) {
    Entry& reference = entries[*plan.reference];
    if (reference.passed()) {
      for (Entry* entry : plausible) {
        if (entry != &reference && judge.against(*entry, reference, Verdict::wrong) && entry->passed())
          Judge::confirm(reference);
      }
      return &reference;
    }
    reference.warnings.emplace_back(
        "it cannot be the `reference`, so the others are compared with each other");
  }
  for (Entry* entry : plausible) {
    for (const Entry* other : plausible) {
      if (other != entry) judge.against(*entry, *other, Verdict::differs);
    }
  }
  return nullptr;
}

}  // namespace oxide::launch
