#include "reports/format.h"

#include <array>

#include "model/wording.h"

namespace classlint {

ArrayRef<Format> formats() {
  static constexpr std::array kFormats = {
#define FORMAT(name, function, listsInitialization) Format{name, function, listsInitialization},
#include "reports/formats.def"
#undef FORMAT
  };
  return kFormats;
}

std::vector<std::string> formatNames() {
  std::vector<std::string> names;
  for (const Format& each : formats()) names.push_back(each.name.str());
  return names;
}

Expected<Format> findFormat(StringRef name) {
  for (const Format& each : formats()) {
    if (name.equals_insensitive(each.name)) return each;
  }
  return failure("unknown format '{0}'{1}", name, suggestion(name, formatNames()));
}

}  // namespace classlint
