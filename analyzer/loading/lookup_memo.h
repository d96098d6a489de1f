#pragma once

#include <array>

#include "analyzer/loading/class.h"

namespace classlint {

/// The answers to recent lookups. For one thread.
template <size_t kSize>
class LookupMemo {
 public:
  const Class* find(LoaderId loader, Name name, auto&& lookUp) {
    Answer& answer = answers_[placeOf(loader, name)];
    if (answer.name != name || answer.loader != loader) answer = {name, lookUp(), loader};
    return answer.found;
  }

  /// Null also if it is not remembered.
  [[nodiscard]] const Class* recall(LoaderId loader, Name name) const {
    const Answer& answer = answers_[placeOf(loader, name)];
    const std::array<const Class*, 2> choices = {nullptr, answer.found};  // A branch would often be mispredicted.
    return choices[static_cast<size_t>(answer.name == name) & static_cast<size_t>(answer.loader == loader)];
  }

 private:
  struct Answer {
    Name name;
    const Class* found = nullptr;
    LoaderId loader = 0;
  };
  static size_t placeOf(LoaderId loader, Name name) { return (name.bucket() + loader) % kSize; }

  std::array<Answer, kSize> answers_;
};

}  // namespace classlint
