// The ways to write a Report. A format is one file and a line in formats.def.
#pragma once

#include "model/report.h"
#include "reports/terminal.h"

namespace classlint {

struct FormatOptions {
  bool verbose = false;
  std::string version;        ///< classlint's own.
  std::string workingFolder;  ///< Absolute. The formats for CI give paths relative to it.
};

struct Format {
  StringRef name;
  void (*write)(raw_ostream& out, const Report& report, const FormatOptions& options);
  bool listsInitialization = false;  ///< Report::initialization is filled in only for these.
};

ArrayRef<Format> formats();
std::vector<std::string> formatNames();
/// The error suggests the nearest name.
Expected<Format> findFormat(StringRef name);

#define FORMAT(name, function, listsInitialization) \
  void function(raw_ostream& out, const Report& report, const FormatOptions& options);
#include "reports/formats.def"
#undef FORMAT

}  // namespace classlint
