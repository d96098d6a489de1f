// A deployment from fixtures/cases, and what the JVM and classlint should both say of it. fixtures/cases/README.md
// has the format.
#pragma once

#include "tests/support/layout.h"

namespace classlint::test {

/// The recipe for one jar.
struct Library {
  Files files;
  std::vector<std::string> against;
  unsigned javac = 0;  ///< The JDK that compiles it; 0 is the default one.
  std::vector<std::string> options;
  std::vector<std::string> from;  ///< Libraries whose files it takes, after its own.
  std::vector<std::string> drop;  ///< Regular expressions for files that it leaves out.
  std::string under;              ///< A folder that its files move to.
  std::string suffix = ".class";  ///< Replaces ".class" in the names of its classes.
  unsigned major = 0;             ///< A class-file version to stamp on its classes.
  std::string signer;
  bool folder = false;
};

struct Variant {
  std::string name;  ///< "broken", "fixed", "healthy" or "harmless".
  unsigned jdk = 0;
  Layout layout;
  std::map<std::string, std::string> placements;  ///< The library to write at each path.
};

struct Expectation {
  std::string output;
  std::string jvmError;
  std::string rule;
  std::vector<std::string> names;
  std::vector<std::string> severities;
  std::vector<std::string> quiet;
  std::map<std::string, std::string> uses;
  std::vector<std::string> order;
};

struct Case {
  std::string name;  ///< An identifier, for the test's name.
  std::string file;
  unsigned since = 0;
  unsigned attempts = 1;
  bool alsoByRelease = false;
  Files looseFiles;
  std::map<std::string, Library> libraries;
  std::vector<Variant> variants;
  Expectation expect;
};

/// Every case under a folder, in a fixed order.
std::vector<Case> readCases(const std::string& folder);

/// The JDK of a release; for 0, the default one.
std::optional<JdkHome> jdkFor(unsigned release);

/// A release that the case needs and this machine lacks.
std::optional<unsigned> missingJdk(const Case& subject);

}  // namespace classlint::test
