#include "oxide/ptx_text/diff.hpp"

#include <algorithm>
#include <dtl/dtl.hpp>
#include <oxide/support/text.hpp>
#include <span>
#include <unordered_map>

#include "tokens.hpp"

namespace oxide::ptx_text {
namespace {

using Lines = std::span<const std::string_view>;

constexpr std::size_t context = 3;
// Past this many lines between the first difference and the last, they are all shown as replaced.
constexpr std::size_t most_lines_aligned = 60'000;

// One mark for each line of the diff: ' ', '-' or '+'.
std::string align(Lines before, Lines after) {
  if (before.empty() || after.empty() || before.size() + after.size() > most_lines_aligned)
    return std::string(before.size(), '-') + std::string(after.size(), '+');
  std::unordered_map<std::string_view, std::size_t> numbers;
  const auto numbered = [&](Lines lines) {
    std::vector<std::size_t> result;
    for (const std::string_view line : lines)
      result.push_back(numbers.emplace(line, numbers.size()).first->second);
    return result;
  };
  dtl::Diff<std::size_t> diff(numbered(before), numbered(after));
  diff.compose();
  std::string marks;
  for (const auto& [line, edit] : diff.getSes().getSequence())
    marks += edit.type == dtl::SES_COMMON ? ' ' : edit.type == dtl::SES_ADD ? '+' : '-';
  for (auto change = marks.begin(); change != marks.end();) {
    const auto end = std::find(change, marks.end(), ' ');
    std::partition(change, end, [](char mark) { return mark == '-'; });
    change = end == marks.end() ? end : end + 1;
  }
  return marks;
}

std::string marks_of(Lines before, Lines after) {
  const std::size_t head = std::ranges::mismatch(before, after).in1 - before.begin();
  before = before.subspan(head);
  after = after.subspan(head);
  const std::size_t tail =
      std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first - before.rbegin();
  return std::string(head, ' ') +
         align(before.first(before.size() - tail), after.first(after.size() - tail)) + std::string(tail, ' ');
}

std::string range(std::size_t start, std::size_t end) {
  return concat(start == end ? start : start + 1, ",", end - start);
}

}  // namespace

std::string unified_diff(std::string_view before, std::string_view after) {
  const std::vector<std::string_view> old_lines = lines_of(before);
  const std::vector<std::string_view> new_lines = lines_of(after);
  const std::string marks = marks_of(old_lines, new_lines);
  const std::string gap(2 * context + 1, ' ');
  std::string diff;
  std::size_t done = 0;
  std::size_t old_line = 0;
  std::size_t new_line = 0;
  for (std::size_t change = 0; (change = marks.find_first_not_of(' ', done)) != std::string::npos;) {
    const std::size_t skipped = change - done - std::min(context, change - done);
    const std::size_t last = marks.find_last_not_of(' ', marks.find(gap, change));
    const std::size_t old_start = old_line += skipped;
    const std::size_t new_start = new_line += skipped;
    std::string hunk;
    for (done += skipped; done < std::min(last + 1 + context, marks.size()); ++done) {
      const char mark = marks[done];
      hunk.append(1, mark).append(mark == '+' ? new_lines[new_line] : old_lines[old_line]).append("\n");
      if (mark != '+') ++old_line;
      if (mark != '-') ++new_line;
    }
    diff += concat("@@ -", range(old_start, old_line), " +", range(new_start, new_line), " @@\n", hunk);
  }
  return diff;
}

}  // namespace oxide::ptx_text
