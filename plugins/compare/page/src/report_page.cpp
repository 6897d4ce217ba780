#include "oxide/report_page.hpp"

#include <boost/algorithm/hex.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <oxide/support/digest.hpp>

namespace oxide::page {
namespace {

#include "assets.inc"

// How a Content-Security-Policy names the one script or style sheet that it allows.
std::string policy_hash(std::string_view text) {
  namespace iterators = boost::archive::iterators;
  using Base64 = iterators::base64_from_binary<iterators::transform_width<std::string::const_iterator, 6, 8>>;
  const std::string digest = boost::algorithm::unhex(sha256(text));
  return "'sha256-" + std::string(Base64(digest.begin()), Base64(digest.end())) + "='";
}

// Without `<`, no name can end the element or open a comment in it.
std::string as_script_data(const json::value& value) {
  return boost::replace_all_copy(json::serialize(value), "<", "\\u003c");
}

}  // namespace

std::string render(const report::Report& report) {
  std::string html(skeleton);
  // From the end of the page to its start, so that no placeholder is looked for in what replaced another.
  boost::replace_first(html, "@SCRIPT@", script);
  boost::replace_first(html, "@REPORT@", as_script_data(to_json(report)));
  boost::replace_first(html, "@STYLE@", style);
  boost::replace_first(html, "@STYLE_HASH@", policy_hash(style));
  boost::replace_first(html, "@SCRIPT_HASH@", policy_hash(script));
  return html;
}

}  // namespace oxide::page
