#include "graph/sweep.hpp"

#include <utility>

namespace oxide::core {

Names Sweep::names_in(AxisSet set) const {
  Names names;
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    if ((set & axis_bit(axis)) != 0) names.push_back(axes[axis]);
  }
  return names;
}

UsageError Sweep::in_variant(const UsageError& error, std::size_t variant, AxisSet set) const {
  Names values;
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    if ((set & axis_bit(axis)) != 0) values.push_back(axes[axis] + "=" + variants[variant].values[axis]);
  }
  Message message = error.message();
  if (!values.empty()) message.text += " (in the variant " + join(values, ", ") + ")";
  return UsageError(std::move(message));
}

}  // namespace oxide::core
