#include "anonymous.hpp"

#include <pwd.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <oxide/support/digest.hpp>
#include <oxide/support/text.hpp>
#include <oxide/support/toolchain.hpp>

#include "columns.hpp"

namespace oxide::compare {
namespace {

namespace fs = std::filesystem;

/// What is under these is the same for every user of a machine.
constexpr std::array<std::string_view, 9> system_folders{"/usr/", "/bin/", "/sbin/", "/lib/", "/lib64/",
                                                         "/etc/", "/dev/", "/proc/", "/sys/"};

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool is_in_word(char byte) {
  return std::isalnum(static_cast<unsigned char>(byte)) != 0 || byte == '_' || (byte & 0x80) != 0;
}

bool ends_path(char byte) {
  return static_cast<unsigned char>(byte) <= ' ' ||
         std::string_view("\"'`:;,|<>()[]{}").find(byte) != std::string_view::npos;
}

/// Whether a slash after `before` is the root folder, as in `-I/a`, and not as in `a/b` or `${a}/b`.
bool may_start_path(std::string_view before) {
  if (before.empty() || before.ends_with("file://")) return true;
  const std::string_view word = before.substr(before.find_last_of(" \t\n\"'=,") + 1);
  if (word.starts_with('-') && word.size() > 1 && std::ranges::all_of(word.substr(1), is_in_word))
    return true;
  if (word == "//") return true;
  return !is_in_word(before.back()) &&
         std::string_view("./})]*-+~").find(before.back()) == std::string_view::npos;
}

/// The length of `/home/NAME` and its like at the start of `path`, or 0. A pack is made by another user.
std::size_t home_length(std::string_view path) {
  for (const std::string_view homes : {"/home/", "/Users/", "/var/home/", "/usr/home/"}) {
    if (path.starts_with(homes)) return std::min(path.find('/', homes.size()), path.size());
  }
  return path == "/root" || path.starts_with("/root/") ? std::string_view("/root").size() : 0;
}

std::string replace_word(std::string text, const std::string& word, std::string_view with) {
  if (word.empty()) return text;
  for (std::size_t at = 0; (at = text.find(word, at)) != std::string::npos; ++at) {
    const std::size_t end = at + word.size();
    if ((at == 0 || !is_in_word(text[at - 1])) && (end == text.size() || !is_in_word(text[end]))) {
      text.replace(at, word.size(), with);
      at += with.size() - 1;
    }
  }
  return text;
}

bool is_in_label(char byte) {
  return std::isalnum(static_cast<unsigned char>(byte)) != 0 ||
         std::string_view("_-+.").find(byte) != std::string_view::npos;
}

std::string letters_of(std::string text) {
  std::erase_if(text, [](unsigned char byte) { return std::isalnum(byte) == 0; });
  return text;
}

bool is_above(const fs::path& folder, const fs::path& inner) {
  const auto [outer, rest] = std::ranges::mismatch(folder, inner);
  return outer == folder.end() && rest != inner.end();
}

}  // namespace

Anonymizer::Anonymizer(const Context& context) : user_(variable("USER")) {
  const passwd* account = getpwuid(getuid());
  if (user_.empty() && account != nullptr) user_ = account->pw_name;
  if (std::array<char, 256> name{}; gethostname(name.data(), name.size() - 1) == 0) host_ = name.data();
  host_ = host_.substr(0, host_.find('.'));

  // Of two names for one folder, the first counts.
  const fs::path home = variable("HOME");
  const fs::path config = context.config_dir();
  const auto holds_homes = [&](const fs::path& folder) {
    return is_above(folder, home) || folder == "/home";
  };
  if (!holds_homes(config)) add_root(config, ".");
  const Toolchain toolchain(context);
  add_root(toolchain.rust_root(), "$RUST");
  add_root(toolchain.cuda_root(), "$CUDA");
  add_root(toolchain.llvm_root(), "$LLVM");
  add_root(context.home_dir(), "$ENGINE");
  add_root(context.cache_dir(), "$CACHE");
  add_root(context.work_dir().parent_path().parent_path(), "$OUT");
  add_root(home, "$HOME");
  if (account != nullptr) add_root(account->pw_dir, "$HOME");
  // Configs often lie beside their sources. A folder as high as /scratch holds other people's.
  const fs::path parent = config.parent_path();
  if (!holds_homes(parent) && parent.parent_path() != parent.root_path()) add_root(parent, "..");
}

void Anonymizer::add_root(const fs::path& folder, const std::string& name) {
  if (!folder.is_absolute()) return;
  std::error_code ignored;
  for (std::string spelling : {folder.lexically_normal(), fs::weakly_canonical(folder, ignored)}) {
    spelling.erase(spelling.find_last_not_of('/') + 1);
    if (!spelling.empty()) roots_.emplace(valid_utf8(spelling), name);
  }
}

std::string Anonymizer::without_user(std::string_view relative) const {
  std::string path = concat(relative, "/");
  for (const auto& [word, name] : {std::pair(user_, "/$USER/"), {host_, "/$HOST/"}}) {
    if (word.empty()) continue;
    for (std::size_t at = 0; (at = path.find("/" + word + "/", at)) != std::string::npos; ++at)
      path.replace(at, word.size() + 2, name);
  }
  path.pop_back();
  return path;
}

std::string Anonymizer::rewrite(std::string_view text, bool is_code) const {
  std::string result;
  std::size_t done = 0;
  for (std::size_t at = 0; (at = text.find('/', at)) != std::string_view::npos;) {
    const std::string_view rest = text.substr(at);
    const std::string_view before = text.substr(0, at);
    // `//home/user` and `../../home/user` name a home too.
    const bool reaches_home = home_length(rest) > 0 && (before.ends_with('/') || before.ends_with(".."));
    if (rest.size() < 2 || !(is_in_word(rest[1]) || rest[1] == '.') ||
        !(may_start_path(before) || reaches_home)) {
      ++at;
      continue;
    }
    // A root may hold a space, which would end any other path.
    const auto root = std::ranges::find_if(roots_, [&](const auto& it) {
      const std::size_t size = it.first.size();
      return rest.starts_with(it.first) &&
             (rest.size() == size || rest[size] == '/' || ends_path(rest[size]));
    });
    const std::size_t known = root != roots_.end() ? root->first.size() : 0;
    const std::string_view path(rest.begin(), std::find_if(rest.begin() + known, rest.end(), ends_path));
    const std::size_t last = path.rfind('/');
    const auto is_under = [&](std::string_view folder) { return path.starts_with(folder); };

    result += text.substr(done, at - done);
    if (root != roots_.end()) {
      const std::string whole = root->second + without_user(path.substr(known));
      result += whole.starts_with("./") && whole.size() > 2 && whole[2] != '/' ? whole.substr(2) : whole;
    } else if (const std::size_t home = home_length(path)) {
      result += "$HOME" + without_user(path.substr(home));
    } else if (last == 0 || (is_code && (at == 0 || text[at - 1] == ' ' || text[at - 1] == '\n'))) {
      result += path;
    } else if (std::ranges::any_of(system_folders, is_under)) {
      result += without_user(path);
    } else {
      result += "$DIR_" + sha256(path.substr(0, last)).substr(0, 6) + without_user(path.substr(last));
    }
    done = at += path.size();
  }
  return result += text.substr(done);
}

std::string Anonymizer::text(std::string_view text) const {
  return rewrite(valid_utf8(text), false);
}

std::string Anonymizer::code(std::string_view text) const {
  return rewrite(valid_utf8(text), true);
}

void Anonymizer::find_path_values(const json::value& value, PathValues& found) const {
  if (const json::array* array = value.if_array()) {
    for (const json::value& element : *array) find_path_values(element, found);
  }
  if (!value.is_object()) return;
  for (const auto& member : value.get_object()) {
    find_path_values(member.value(), found);
    if (member.key() != "variant" || !member.value().is_object()) continue;
    for (const auto& axis : member.value().get_object()) {
      const std::string written = valid_utf8(report::axis_text(axis.value()));
      if (text(written) != written) found.emplace(axis.key(), written);
    }
  }
}

// A label spells a path with other separators, as in `llc,llc=home_user_llc`, and may cut it short.
std::string Anonymizer::relabel(std::string text, const PathValues& values) const {
  for (std::size_t at = 0; !values.empty() && (at = text.find('=', at)) != std::string::npos;) {
    const std::string_view before(text.data(), at++);
    const auto start = text.begin() + static_cast<std::ptrdiff_t>(at);
    const auto end = std::find_if_not(start, text.end(), is_in_label);
    const std::string spelled = letters_of({start, end});
    const bool may_be_cut = end != text.end() && *end == ',' && !spelled.empty();
    const std::string* path = nullptr;
    for (const auto& [axis, value] : values) {
      if (!before.ends_with("," + axis)) continue;
      const std::string whole = letters_of(value);
      if (whole == spelled || (path == nullptr && may_be_cut && whole.starts_with(spelled))) path = &value;
    }
    if (path == nullptr) continue;
    std::string clean = this->text(*path);
    std::erase(clean, '$');
    std::ranges::replace_if(clean, [](char byte) { return !is_in_label(byte) || byte == '.'; }, '_');
    text.replace(start, end, clean);
  }
  return text;
}

void Anonymizer::rewrite(json::value& value, bool is_prose, const PathValues& values) const {
  if (json::string* string = value.if_string()) {
    std::string clean = relabel(text(*string), values);
    // Elsewhere a host called `h100` would be taken for a kernel or an axis of that name.
    if (is_prose)
      clean = replace_word(replace_word(clean, user_ + "@" + host_, "$USER@$HOST"), host_, "$HOST");
    *string = clean;
  } else if (json::array* array = value.if_array()) {
    for (json::value& element : *array) rewrite(element, is_prose, values);
  } else if (json::object* object = value.if_object()) {
    json::object clean;
    for (auto& member : *object) {
      const std::string_view key = member.key();
      rewrite(member.value(), key == "failure" || key == "problems" || key == "version", values);
      clean[text(key)] = std::move(member.value());
    }
    *object = std::move(clean);
  }
}

report::Report Anonymizer::report(const report::Report& report) const {
  json::value document = to_json(report);
  document.as_object().erase("texts");
  PathValues values;
  find_path_values(document, values);
  rewrite(document, false, values);
  report::Report clean = report::from_json(document);
  // They went through `code` before they got their keys.
  clean.texts = report.texts;
  return clean;
}

}  // namespace oxide::compare
