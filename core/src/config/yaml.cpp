#include "config/yaml.hpp"

#include <yaml-cpp/emitter.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <sstream>
#include <utility>

#include "config/encoding.hpp"
#include "config/text_file.hpp"

namespace oxide::core {
namespace {

// In `{ n: ${a} }` YAML would end the value at the inner brace. So the parser sees the braces of a reference
// as these bytes, which no config may hold.
constexpr char masked_open = '\x02';
constexpr char masked_close = '\x03';

// The parser lets an unclosed quote run to the end of the text. Only then does this comment land in a value.
constexpr std::string_view end_comment = "#\x01";

std::string mask_references(std::string text) {
  for (auto at = text.find("${"); at != std::string::npos; at = text.find("${", at + 2)) {
    const auto end = text.find_first_of("{}\n\"'", at + 2);
    if (end == std::string::npos || text[end] != '}') continue;
    text[at + 1] = masked_open;
    text[end] = masked_close;
  }
  return text;
}

std::string unmask_references(std::string text) {
  std::ranges::replace(text, masked_open, '{');
  std::ranges::replace(text, masked_close, '}');
  return text;
}

struct TooDeep : UsageError {
  explicit TooDeep(const Location& at)
      : UsageError(at, concat("the config nests more than ", max_config_depth, " levels deep")) {}
};

void reject_repeated_keys(const Node& map) {
  std::map<std::string_view, int> lines;
  for (const Node& item : map.items) {
    const auto [first, is_new] = lines.emplace(item.key, item.key_at.line);
    if (is_new) continue;
    throw UsageError(item.key_at, quote(item.key) + " is given twice",
                     "remove this one or the one on line " + std::to_string(first->second));
  }
}

void apply_merge_key(Node& map) {
  const auto position = std::ranges::find(map.items, "<<", &Node::key);
  if (position == map.items.end()) return;
  const Node merge = std::move(*position);
  const auto place = map.items.erase(position);
  std::set<std::string> keys;
  for (const Node& item : map.items) keys.insert(item.key);
  std::vector<Node> merged;
  for (const Node& other : merge.is_list() ? merge.items : std::vector{merge}) {
    if (!other.is_map()) throw UsageError(merge.key_at, "'<<' merges maps, not " + other.describe());
    std::ranges::copy_if(other.items, std::back_inserter(merged),
                         [&](const Node& item) { return keys.insert(item.key).second; });
  }
  map.items.insert(place, merged.begin(), merged.end());
}

/// The parser's tag of a value that has neither quotes nor a tag.
constexpr std::string_view plain_tag = "?";

/// Other tools act on tags such as `!include`, so ignoring one would misread the value.
void reject_foreign_tag(const std::string& tag, const Location& at) {
  if (tag.size() > 1 && (tag.starts_with('!') || tag.ends_with(":binary")))
    throw UsageError(at, "the tag " + quote(tag) + " has no meaning here", "remove it, or quote the value");
}

/// YAML::Node hides repeated keys and cannot bound aliases, so the tree is built from the parser's events.
class TreeBuilder final : public YAML::EventHandler {
 public:
  explicit TreeBuilder(std::shared_ptr<const Source> source) : source_(std::move(source)) {
    root_.at = {source_, 1, 1};
  }
  Node take_root() { return std::move(root_); }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override { add({.at = locate(mark)}, anchor); }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    if (value.find('\0') != std::string::npos) throw UsageError(locate(mark), "a value may not hold a NUL");
    if (value.find(end_comment) != std::string::npos) {
      throw UsageError(locate(mark), "this quote is never closed", "add the closing quote");
    }
    reject_foreign_tag(tag, locate(mark));
    if (tag == plain_tag) reject_pasted_characters(value, locate(mark));
    add({.shape = Node::Shape::Scalar, .text = unmask_references(value), .at = locate(mark)}, anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) throw UsageError(locate(mark), "this alias is inside its own anchor");
    budget_.spend(found->second, locate(mark), open_.size());
    add(found->second, YAML::NullAnchor);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    reject_foreign_tag(tag, locate(mark));
    open(Node::Shape::List, mark, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    reject_foreign_tag(tag, locate(mark));
    open(Node::Shape::Map, mark, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override {
    reject_repeated_keys(open_.back().node);
    apply_merge_key(open_.back().node);
    close();
  }

 private:
  struct Open {
    Node node;
    YAML::anchor_t anchor = YAML::NullAnchor;
    std::optional<Node> key;
  };

  Location locate(const YAML::Mark& mark) const { return {source_, mark.line + 1, mark.column + 1}; }

  void open(Node::Shape shape, const YAML::Mark& mark, YAML::anchor_t anchor) {
    if (open_.size() >= max_config_depth) throw TooDeep(locate(mark));
    open_.push_back({.node = {.shape = shape, .at = locate(mark)}, .anchor = anchor});
  }

  void close() {
    Open done = std::move(open_.back());
    open_.pop_back();
    add(std::move(done.node), done.anchor);
  }

  void add(Node node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      budget_.spend(node, node.at);
      anchors_[anchor] = node;
    }
    if (open_.empty()) {
      add_document(std::move(node));
    } else if (open_.back().node.is_list()) {
      open_.back().node.items.push_back(std::move(node));
    } else {
      add_to_map(open_.back(), std::move(node));
    }
  }

  void add_document(Node node) {
    if (node.is_null()) return;
    if (!root_.is_null()) {
      throw UsageError(node.at, "a second YAML document starts here", "a config is one document");
    }
    root_ = std::move(node);
  }

  static void add_to_map(Open& map, Node node) {
    if (!map.key) {
      if (!node.is_scalar()) throw UsageError(node.at, "a key must be a name, not " + node.describe());
      map.key = std::move(node);
      return;
    }
    node.key = map.key->text;
    node.key_at = map.key->at;
    if (node.is_null()) node.at = node.key_at;  // The parser marks whatever follows it.
    map.node.items.push_back(std::move(node));
    map.key.reset();
  }

  std::shared_ptr<const Source> source_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Node> anchors_;
  CopyBudget budget_;
  Node root_;
};

/// The parser takes in all that brackets hold before it tells of the first, at a cost for each that is open.
/// So the text up to a great many is tried alone. They may be in quotes, so only the parser can judge.
void reject_runaway_brackets(const std::string& text, const std::shared_ptr<const Source>& source) {
  constexpr int great_many = 10'000;
  std::size_t length = 0;
  for (int open = 0; open < great_many; ++length) {
    if (length == text.size()) return;
    if (text[length] == '[' || text[length] == '{') ++open;
    if ((text[length] == ']' || text[length] == '}') && open > 0) --open;
  }
  std::istringstream start(text.substr(0, length));
  TreeBuilder builder(source);
  try {
    YAML::Parser(start).HandleNextDocument(builder);
  } catch (const TooDeep&) {
    throw;
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the cut may be its cause.
  }
}

std::string syntax_fix(const std::string& problem, const Location& at) {
  for (int number = at.line; number > 0; --number) {
    if (place_of({at.source, number, 1}).excerpt.find(no_break_space) == std::string::npos) continue;
    return concat("line ", number, " has a no-break space; retype it as a plain one");
  }
  const std::string line = place_of(at).excerpt;
  if (line.find("\u201C") != std::string::npos) return "retype its curly quotes as straight ones";
  if (line.substr(0, line.find_first_not_of(" \t")).find('\t') != std::string::npos) {
    return "indent with spaces, not tabs";
  }
  if (line.starts_with("```")) return "remove the Markdown fence";
  if (problem.find("flow") != std::string::npos) return "close each '{' and '[' on or before this line";
  if (problem.find("escape") != std::string::npos) return "put text with backslashes in single quotes";
  if (problem.find("anchor") != std::string::npos) return "write '&name' before the first '*name'";
  return "check the indentation, and quote any value that holds ': ' or starts with punctuation";
}

void emit_text(YAML::Emitter& out, const std::string& text) {
  // Some characters are refused outside quotes.
  if (std::ranges::any_of(text, [](unsigned char c) { return c >= 128; })) out << YAML::DoubleQuoted;
  out << text;
}

void emit(YAML::Emitter& out, const Node& node) {
  if (node.is_null()) {
    out << YAML::Null;
  } else if (node.is_scalar()) {
    emit_text(out, node.text);
  } else {
    if (std::ranges::all_of(node.items, &Node::is_scalar)) out << YAML::Flow;
    out << (node.is_map() ? YAML::BeginMap : YAML::BeginSeq);
    for (const Node& item : node.items) {
      if (node.is_map()) emit_text(out, item.key);
      emit(out, item);
    }
    out << (node.is_map() ? YAML::EndMap : YAML::EndSeq);
  }
}

}  // namespace

const Node* Node::find(std::string_view name) const {
  const auto found = std::ranges::find(items, name, &Node::key);
  return is_map() && found != items.end() ? &*found : nullptr;
}

Node* Node::find(std::string_view name) {
  const auto found = std::ranges::find(items, name, &Node::key);
  return is_map() && found != items.end() ? &*found : nullptr;
}

void Node::assign(Node other) {
  other.key = std::move(key);
  other.key_at = std::move(key_at);
  *this = std::move(other);
}

std::string Node::describe() const {
  if (is_scalar()) return quote(text.size() > 60 ? text.substr(0, 57) + "..." : text);
  if (is_null()) return "empty";
  return is_list() ? "a list" : "a map";
}

Node scalar_node(std::string key, std::string text) {
  return {.shape = Node::Shape::Scalar, .text = std::move(text), .key = std::move(key)};
}

Node list_node(std::string key, std::vector<Node> items) {
  return {.shape = Node::Shape::List, .items = std::move(items), .key = std::move(key)};
}

Node map_node(std::string key, std::vector<Node> items) {
  return {.shape = Node::Shape::Map, .items = std::move(items), .key = std::move(key)};
}

void CopyBudget::spend(const Node& node, const Location& at, std::size_t depth) {
  if (depth > max_config_depth) throw TooDeep(at);
  bytes_ += node.text.size() + node.key.size();
  if (++values_ > most_values_ || bytes_ > most_mebibytes_ << 20U) {
    throw UsageError(
        at, concat(subject_, " expand to more than ", most_values_, " values or ", most_mebibytes_, " MiB"));
  }
  for (const Node& item : node.items) spend(item, at, depth + 1);
}

Node parse_yaml(std::string text, Source source) {
  text = to_plain_utf8(std::move(text));
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) source.lines.push_back(std::move(line));
  const auto shared = std::make_shared<const Source>(std::move(source));
  reject_bad_characters(shared);

  text.append(text.ends_with('\n') ? "" : "\n").append(end_comment).append("\n");
  text = mask_references(std::move(text));
  reject_runaway_brackets(text, shared);
  std::istringstream input(std::move(text));
  TreeBuilder builder(shared);
  try {
    YAML::Parser parser(input);
    // The parser yields empty documents for ever on some stray punctuation.
    for (int documents = 0; parser.HandleNextDocument(builder); ++documents) {
      if (documents == 8) throw UsageError({shared, 1, 1}, "this is not one valid YAML document");
    }
  } catch (const YAML::Exception& error) {
    const Location at{shared, error.mark.line + 1, error.mark.column + 1};
    throw UsageError(at, "this is not valid YAML: " + error.msg, syntax_fix(error.msg, at));
  }
  return builder.take_root();
}

Node read_yaml_file(const std::filesystem::path& file, std::string name) {
  if (name.empty()) name = file.string();
  std::string text = read_config_bytes(file, name);
  const auto folder = std::filesystem::weakly_canonical(std::filesystem::absolute(file).parent_path());
  return parse_yaml(std::move(text), {.name = name, .folder = folder, .is_file = true});
}

std::string write_yaml(const Node& node) {
  YAML::Emitter out;
  emit(out, node);
  return std::string(out.c_str()) + "\n";
}

void reject_unknown_keys(const Node& map, const Names& known, const std::string& what,
                         const std::string& owner) {
  const auto item = std::ranges::find_if(map.items, [&](const Node& it) { return !has(known, it.key); });
  if (item == map.items.end()) return;
  std::string fix = suggest(item->key, known, what + "s");
  if (item->key.find(':') != std::string::npos) fix = "put a space after the ':'";
  throw UsageError(item->key_at, owner + " has no " + what + " " + quote(item->key), fix);
}

}  // namespace oxide::core
