#include "explain/thrown.h"

#include <array>

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

namespace classlint {
namespace {

constexpr size_t kMostFrames = 32;
constexpr size_t kLongestMessage = 4096;
constexpr size_t kMostDetailLines = 8;

/// Undoes what happens to a trace on its way into a log: colours, the escapes of JSON and syslog, and the
/// no-break spaces of a web page.
std::string unescaped(StringRef log) {
  static constexpr std::array<std::pair<StringRef, char>, 12> kEscapes = {{{"\\n", '\n'},
                                                                           {"\\r", '\n'},
                                                                           {"\\t", '\t'},
                                                                           {"\\\"", '"'},
                                                                           {"\\/", '/'},
                                                                           {"\\u003c", '<'},
                                                                           {"\\u003e", '>'},
                                                                           {"\\u0027", '\''},
                                                                           {"#012", '\n'},
                                                                           {"#011", '\t'},
                                                                           {"\r", '\n'},
                                                                           {"\xc2\xa0", ' '}}};
  std::string text;
  text.reserve(log.size());
  while (!log.empty()) {
    const StringRef plain = log.take_front(log.find_first_of("\\#\r\x1b\xc2"));
    text += plain;
    log = log.drop_front(plain.size());
    if (log.consume_front("\x1b[")) {
      log = log.drop_while([](char c) { return llvm::isDigit(c) || c == ';'; }).substr(1);
      continue;
    }
    const auto* escape = llvm::find_if(kEscapes, [&](const auto& each) { return startsWith(log, each.first); });
    if (escape != kEscapes.end()) {
      text += escape->second;
      log = log.drop_front(escape->first.size());
    } else if (!log.empty()) {
      text += log.front();
      log = log.drop_front();
    }
  }
  return text;
}

/// Each "at app//a.B.m(B.java:1)" in a line, as its "app//a.B.m". Some loggers put a whole trace on one.
SmallVector<StringRef, 2> findCalls(StringRef line) {
  SmallVector<StringRef, 2> calls;
  for (size_t at = line.find("at "); at != StringRef::npos; at = line.find("at ", at + 1)) {
    if (at > 0 && isNameCharacter(line[at - 1])) continue;
    const StringRef rest = line.drop_front(at + 3);
    const size_t end = rest.find_first_of("( ");
    if (end != StringRef::npos && rest[end] == '(' && rest.take_front(end).contains('.'))
      calls.push_back(rest.take_front(end));
  }
  return calls;
}

Thrown::Frame frameOf(StringRef call) {
  const auto [owner, method] = call.rsplit('.');
  // A loader and a module come before slashes, and a hidden class's address after one.
  const StringRef named = owner.split("/0x").first;
  return {named.drop_front(named.rfind('/') + 1).str(), method.str()};
}

bool isThrowableName(StringRef word) {
  return word.contains('.') && !word.contains('/') && (endsWith(word, "Error") || endsWith(word, "Exception"));
}

/// The names of throwables that start a message: each is followed by a colon, or ends its line.
SmallVector<StringRef, 2> findHeads(StringRef line) {
  SmallVector<StringRef, 2> heads;
  if (!line.contains("Error") && !line.contains("Exception")) return heads;
  while (!line.empty()) {
    line = line.drop_until(isNameCharacter);
    const StringRef word = line.take_while(isNameCharacter);
    line = line.drop_front(word.size());
    if (!isThrowableName(word)) continue;
    // The message of a ClassNotFoundException may itself be the name of an exception.
    const bool isMessage = !heads.empty() && heads.back().end() + 2 == word.begin() && !startsWith(word, "java.lang.");
    if (startsWith(line, ":") || (line.empty() && !isMessage)) heads.push_back(word);
  }
  return heads;
}

class LogParser {
 public:
  void read(StringRef line) {
    // Spring Boot prints a report in place of the trace, with the method on a line of its own.
    constexpr StringRef kHeading = "The following method did not exist:";
    if (endsWith(line, kHeading)) prefixOfReport_ = line.size() - kHeading.size();
    if (prefixOfReport_ && line.substr(*prefixOfReport_).contains('(')) {
      start("java.lang.NoSuchMethodError", line.substr(*prefixOfReport_).trim().take_front(kLongestMessage));
      return prefixOfReport_.reset();
    }
    const SmallVector<StringRef, 2> heads = findHeads(line);
    if (heads.empty()) readBody(line);
    for (size_t index = 0; index < heads.size(); ++index) {
      const char* const end = index + 1 < heads.size() ? heads[index + 1].begin() : line.end();
      const StringRef rest(heads[index].end(), end - heads[index].end());
      const SmallVector<StringRef, 2> calls = findCalls(rest);
      const StringRef message =
          calls.empty() ? rest : rest.take_front(calls.front().begin() - rest.begin()).drop_back(3);
      start(heads[index], message.ltrim(':').trim().take_front(kLongestMessage));
      if (!calls.empty()) readBody(rest);
    }
  }

  std::vector<Thrown> finish() {
    llvm::StringSet<> distinct;
    llvm::erase_if(all_, [&](const Thrown& thrown) {
      return !distinct.insert(llvm::join_items('\n', thrown.type, thrown.message, thrown.details)).second;
    });
    return std::move(all_);
  }

 private:
  void readBody(StringRef line) {
    if (!current_) return;
    Thrown& thrown = all_[*current_];
    for (const StringRef call : findCalls(line)) {
      if (thrown.frames.size() < kMostFrames) thrown.frames.push_back(frameOf(call));
    }
    if (thrown.frames.empty() && endsWith(thrown.type, "VerifyError") && detailLines_++ < kMostDetailLines) {
      thrown.details += line.take_front(kLongestMessage).str() + "\n";
    }
  }

  /// A log repeats itself. The first occurrence that has frames is kept; VerifyErrors differ only in their details.
  void start(StringRef type, StringRef message) {
    const auto [known, added] = seen_.try_emplace(type.str() + ":" + message.str(), all_.size());
    detailLines_ = 0;
    if (added || endsWith(type, "VerifyError")) {
      current_ = all_.size();
      all_.push_back({.type = type.str(), .message = message.str()});
    } else {
      current_ = all_[known->second].frames.empty() ? std::optional(known->second) : std::nullopt;
    }
  }

  std::vector<Thrown> all_;
  llvm::StringMap<size_t> seen_;
  std::optional<size_t> current_;
  size_t detailLines_ = 0;
  std::optional<size_t> prefixOfReport_;  ///< The length of what a logger puts before each of its lines.
};

}  // namespace

bool isNameCharacter(char c) {
  return llvm::isAlnum(c) || !llvm::isASCII(c) || c == '.' || c == '/' || c == '_' || c == '$';
}

std::vector<Thrown> parseLog(StringRef log) {
  const std::string text = unescaped(log);
  LogParser parser;
  for (const StringRef line : llvm::split(text, '\n')) {
    if (!line.trim().empty()) parser.read(line.trim());
  }
  return parser.finish();
}

}  // namespace classlint
