#pragma once

#include <compare>

#include "model/basics.h"

namespace classlint {

/// Where an archive is: a file or folder on disk, and the way to it through the archives that enclose it.
struct Location {
  std::string path;                 ///< As it can be opened from the working directory.
  std::vector<std::string> nested;  ///< Entry names, outermost first. The last ends in '/' if it is a folder.

  /// "lib/app.war!/WEB-INF/lib/a.jar".
  [[nodiscard]] std::string text() const {
    std::string whole = path;
    for (const std::string& entry : nested) whole += "!/" + entry;
    return whole;
  }

  auto operator<=>(const Location&) const = default;
};

/// A library as its build tool knows it.
struct Artifact {
  std::string group;
  std::string name;
  std::string version;
  /// The dependencies that brought it in, as group:name:version, the project's direct dependency first.
  std::vector<std::string> via;

  struct Request {
    std::string by;  ///< group:name:version
    std::string version;
  };
  /// Other versions that were asked for, and lost to this one.
  std::vector<Request> overruled;

  std::string buildFile;  ///< Where it, or the dependency that brought it in, is declared.
  unsigned buildLine = 0;
};

}  // namespace classlint
