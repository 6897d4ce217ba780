#include "contest/judge.hpp"

#include <algorithm>
#include <oxide/support/text.hpp>

#include "contest/trial.hpp"

namespace oxide::launch {
namespace {

bool has_floats(const Buffer& buffer) {
  return std::ranges::any_of(leaves(buffer.element),
                             [](const Leaf& leaf) { return leaf.type->kind == Kind::floating; });
}

/// `other` is a contestant's name, or empty for the expected values.
Error mismatch(const Buffer& buffer, const Difference& found, const std::string& other) {
  const std::string message =
      concat("`", buffer.name, "` differs from ", other.empty() ? "`expect`" : other, " in ",
             found.mismatches, " of ", buffer.count(), " elements; the first is ", buffer.name, "[",
             found.index, "]", found.part, " = ", found.got, other.empty() ? ", expected " : ", against ",
             found.wanted, "; the largest error is ", found.max_error);
  if (found.got == "NaN" || found.wanted == "NaN")
    return Error(message, "NaN passes only where `expect` holds NaN");
  if (has_floats(buffer))
    return Error(message, "if this is only rounding, set `rtol` or `atol` on the buffer");
  return Error(message, other.empty()
                            ? ""
                            : "add `expect` to learn which is right, or `compare: false` if they may differ");
}

/// Records the comparison of one buffer, and returns whether it passed.
bool compare(const Plan& plan, std::size_t index, Entry& entry, const Entry* other) {
  const Buffer& buffer = plan.buffers[index];
  const std::string name = other != nullptr ? other->record.name : "";
  const Difference found =
      difference(buffer.element, entry.content(plan, index),
                 other != nullptr ? other->content(plan, index) : *buffer.expected, buffer.tolerance,
                 other != nullptr ? Nan::never_matches : Nan::matches_nan);
  entry.record.checks.push_back({buffer.name, name, buffer.count(), found.mismatches, found.max_error});
  if (found.mismatches == 0) return true;
  entry.reject(other != nullptr ? Verdict::differs : Verdict::wrong, mismatch(buffer, found, name));
  return false;
}

void judge_alone(const Plan& plan, Entry& entry) {
  const bool wrote_any = std::ranges::any_of(entry.outcomes, &Outcome::written);
  bool met_expectation = false;
  for (std::size_t i = 0; i < plan.buffers.size(); ++i) {
    const Buffer& buffer = plan.buffers[i];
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
      met_expectation = compare(plan, i, entry, nullptr) || met_expectation;
    }
  }
  if (entry.passed() && met_expectation) entry.record.verdict = Verdict::ok;
}

void judge_against(const Plan& plan, Entry& entry, const Entry& other) {
  for (std::size_t i = 0; i < plan.buffers.size(); ++i) {
    const Buffer& buffer = plan.buffers[i];
    if (buffer.expected || !buffer.compare || !(entry.outcomes[i].written || other.outcomes[i].written))
      continue;
    if (compare(plan, i, entry, &other) && entry.record.verdict == Verdict::unchecked)
      entry.record.verdict = Verdict::agrees;
  }
}

}  // namespace

void judge(const Plan& plan, std::vector<Entry>& entries) {
  // One that is known to be wrong casts no doubt on the others.
  std::vector<Entry*> plausible;
  for (Entry& entry : entries) {
    if (entry.passed()) judge_alone(plan, entry);
    if (entry.passed()) plausible.push_back(&entry);
  }
  for (Entry* entry : plausible) {
    for (const Entry* other : plausible) {
      if (other != entry) judge_against(plan, *entry, *other);
    }
  }
}

}  // namespace oxide::launch
