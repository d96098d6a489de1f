#pragma once

#include <llvm/Support/JSON.h>

#include "model/finding.h"

namespace classlint {

/// Streams JSON that is valid UTF-8 whatever the strings hold.
class JsonWriter : public llvm::json::OStream {
 public:
  using OStream::OStream;

  void text(StringRef text) { value(llvm::json::isUTF8(text) ? llvm::json::Value(text) : llvm::json::fixUTF8(text)); }

  void text(StringRef key, StringRef text) {
    attributeBegin(key);
    this->text(text);
    attributeEnd();
  }

  void textIfAny(StringRef key, StringRef text) {
    if (!text.empty()) this->text(key, text);
  }

  void textOrNull(StringRef key, StringRef text) { text.empty() ? attribute(key, nullptr) : this->text(key, text); }

  void number(StringRef key, size_t number) { attribute(key, static_cast<int64_t>(number)); }

  void texts(StringRef key, ArrayRef<std::string> texts) {
    attributeArray(key, [&] {
      for (const std::string& each : texts) text(each);
    });
  }

  /// An array of objects, whose members `write(*this, item)` writes.
  template <typename Items, typename Write>
  void objects(StringRef key, const Items& items, Write write) {
    attributeArray(key, [&] {
      for (const auto& item : items) object([&] { write(*this, item); });
    });
  }
};

/// The members of an object, as the published schema has them.
void writeSite(JsonWriter& json, const Site& site);
void writeFinding(JsonWriter& json, const Finding& finding);
/// Those of a finding's members that few findings have.
void writeFindingExtras(JsonWriter& json, const Finding& finding);
/// Those of a report's members that stay small: all but "findings" and "initialization".
void writeOverview(JsonWriter& json, const Report& report);
void writeRemedy(JsonWriter& json, const Cause& cause);
void writeRule(JsonWriter& json, const RuleInfo& rule);

}  // namespace classlint
