// The library vocabulary that every layer shares.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/FormatVariadic.h>

namespace classlint {

using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::SmallVector;
using llvm::StringRef;

/// `format("{0} hides {1}", a, b)`. An object, so that argument-dependent lookup never prefers llvm::format.
inline constexpr auto format = [](const char* pattern, auto&&... arguments) {
  return llvm::formatv(pattern, std::forward<decltype(arguments)>(arguments)...).str();
};

/// An error for the user to read. It should name the file and the cause.
template <typename... Arguments>
Error failure(const char* pattern, Arguments&&... arguments) {
  return llvm::createStringError(llvm::inconvertibleErrorCode(),
                                 classlint::format(pattern, std::forward<Arguments>(arguments)...));
}

// StringRef spells these differently in LLVM 14 and LLVM 19.
inline bool startsWith(std::string_view text, std::string_view prefix) { return text.starts_with(prefix); }
inline bool endsWith(std::string_view text, std::string_view suffix) { return text.ends_with(suffix); }

}  // namespace classlint
