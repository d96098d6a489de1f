#include "analyzer/input/manifest.h"

#include <llvm/ADT/StringExtras.h>

namespace classlint {
namespace {

constexpr size_t kLongestLine = 511;
constexpr size_t kLongestName = 70;

bool isValidName(StringRef name) {
  return !name.empty() && name.size() <= kLongestName &&
         llvm::all_of(name, [](char c) { return llvm::isAlnum(c) || c == '-' || c == '_'; });
}

}  // namespace

/// Its errors are in the JDK's own words.
class Manifest::Parser {
 public:
  explicit Parser(Manifest& manifest) : manifest_(manifest), text_(manifest.text_) {}

  void parse() {
    readAttributes(manifest_.main_, 0);
    for (size_t start = at_; const std::optional<StringRef> line = nextLine(); start = at_) {
      if (line->empty()) continue;
      if (!line->take_front(6).equals_insensitive("Name: ")) return fail("invalid manifest format");
      if (const std::optional<std::string> name = continued(line->drop_front(6)))
        readAttributes(manifest_.sections_[*name], start);
    }
  }

 private:
  void readAttributes(Section& section, size_t start) {
    for (std::optional<StringRef> line; (line = nextLine()) && !line->empty();) add(section, *line);
    section.spans.emplace_back(start, at_);
  }

  void add(Section& section, StringRef line) {
    if (line.front() == ' ') return fail("misplaced continuation line");
    auto [name, start] = line.split(':');
    if (!start.consume_front(" ")) return fail("invalid header field");
    const std::optional<std::string> value = continued(start);
    if (!value) return;
    if (!isValidName(name)) return fail("invalid header field name: " + name.str());
    section.attributes.push_back({name.str(), *value});
  }

  /// A value joined with its continuations. One that no line break ends is dropped.
  std::optional<std::string> continued(StringRef start) {
    std::string value = start.str();
    while (at_ < text_.size() && text_[at_] == ' ') {
      const std::optional<StringRef> line = nextLine();
      if (!line) return std::nullopt;
      value += line->drop_front();
    }
    return value;
  }

  std::optional<StringRef> nextLine() {
    if (!manifest_.malformed_.empty()) return std::nullopt;
    ++lineNumber_;
    const StringRef rest = text_.drop_front(at_);
    const size_t length = llvm::find_if(rest, [](char c) { return c == '\n' || c == '\r'; }) - rest.begin();
    if (length > kLongestLine) fail("line too long");
    if (length > kLongestLine || length == rest.size()) return std::nullopt;
    at_ += length + (rest.substr(length, 2) == "\r\n" ? 2 : 1);
    return rest.take_front(length);
  }

  void fail(StringRef reason) { manifest_.malformed_ = format("{0} (line {1})", reason, lineNumber_); }

  Manifest& manifest_;
  StringRef text_;
  size_t at_ = 0;
  unsigned lineNumber_ = 0;
};

Manifest::Manifest(std::string text) : text_(std::move(text)) { Parser(*this).parse(); }

StringRef Manifest::Section::attribute(StringRef name) const {
  for (const Attribute& attribute : llvm::reverse(attributes))
    if (name.equals_insensitive(attribute.name)) return attribute.value;
  return {};
}

StringRef Manifest::attribute(StringRef name) const { return main_.attribute(name); }

StringRef Manifest::attribute(StringRef section, StringRef name) const {
  const auto found = sections_.find(section);
  return found == sections_.end() ? StringRef() : found->second.attribute(name);
}

StringRef Manifest::malformed() const { return malformed_; }

bool Manifest::isMultiRelease() const { return attribute("Multi-Release").equals_insensitive("true"); }

bool Manifest::seals(StringRef package) const {
  const StringRef own = sections_.empty() ? StringRef() : attribute((package + "/").str(), "Sealed");
  return (own.empty() ? attribute("Sealed") : own).equals_insensitive("true");
}

}  // namespace classlint
