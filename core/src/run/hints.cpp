#include "run/hints.hpp"

#include <oxide/support/failures.hpp>

#include "plugins/declarations.hpp"

namespace oxide::core {
namespace {

std::int32_t offer_repeat(const oxide_context* raw) {
  const Context context(raw);
  try {
    context.info(repeat_stage(context, raw->stage->name).shell_line());
  } catch (const Error&) {
    return OXIDE_FAILED;  // The disk may be full.
  }
  return OXIDE_OK;
}

}  // namespace

std::vector<Message> hints_after_failure(const Call& call, Ending ending) {
  const bool shipped = is_shipped(*call.type);
  const std::string start = "note: " + call.label + ": ";  // Other stages' lines may come between.
  std::vector<Message> hints;
  if (ending == Ending::Returned) {
    if (!shipped) hints.push_back({Level::Verbatim, start + "its plugin is " + call.type->file.string()});
  } else if (call.type->cacheable && !call.work_dir.empty()) {
    Call offer = call;
    offer.callback = offer_repeat;
    const Command flag{.arguments = {"--plugin-dir", call.type->file.parent_path()}};
    invoke(offer, [&](const Notice& line) {
      hints.push_back({Level::Verbatim, concat(start, "to repeat it: ", std::get<Message>(line).text,
                                               shipped ? "" : " " + flag.shell_line())});
    });
  }
  return hints;
}

}  // namespace oxide::core
