// The ways to write a Report. A format is one file, a declaration here and a line in format.cpp.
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

void writeText(raw_ostream& out, const Report& report, const FormatOptions& options);
void writeJson(raw_ostream& out, const Report& report, const FormatOptions& options);
void writeHtml(raw_ostream& out, const Report& report, const FormatOptions& options);
void writeSarif(raw_ostream& out, const Report& report, const FormatOptions& options);
void writeJunit(raw_ostream& out, const Report& report, const FormatOptions& options);
void writeGitlab(raw_ostream& out, const Report& report, const FormatOptions& options);
void writeMarkdown(raw_ostream& out, const Report& report, const FormatOptions& options);

}  // namespace classlint
