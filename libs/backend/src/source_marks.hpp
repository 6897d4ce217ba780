// Inline PTX may say where it was written, so that ptxas's complaints about it can point there. A line
// `// oxide-source PATH:LINE:COLUMN` holds for the lines after it, up to the next, and one with no position
// ends the run. PATH is percent-encoded, since PTX is ASCII.
#pragma once

#include <string>
#include <vector>

namespace oxide::backend {

class SourceMarks {
 public:
  explicit SourceMarks(const std::string& marked_ptx);

  /// Without the marks, whose paths do not belong in the output.
  const std::string& ptx() const { return ptx_; }

  /// Those of ptxas's errors in ptx() that lie in marked lines, in rustc's style.
  std::string explain(const std::string& complaints) const;

 private:
  std::string ptx_;
  std::vector<std::string> positions_;  ///< By line of ptx(), from 0.
};

}  // namespace oxide::backend
