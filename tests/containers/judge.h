// A fixture whose classes collide with a server's, and the comparison of a real container's answers with classlint's.
#pragma once

#include <gmock/gmock.h>

#include "tests/deployment/deployed.h"

namespace classlint::test {

/// In each of many packages, the class Both is on both sides, Own only in the application and Server only on the
/// server. app.Calls throws NoSuchMethodError if the server's lib.Shared wins, and LinkageError if each side has its
/// lib.Token.
struct Collisions {
  Files server;
  Files library;      ///< The application's.
  Files application;  ///< app.Calls and the probe.
  Files glue;         ///< Classes of package probe that implement containers' interfaces.
  Texts names;        ///< The classes and resources to look up.

  static const Collisions& get();
};

/// The application's classes, with a probe that writes the report `name`.
Files probing(const std::string& name, const std::string& moreTargets = "");

/// A WAR whose listener runs the probe. `api` is "javax" or "jakarta".
Files probingWar(const std::string& name, const std::string& api, const Files& more = {});

/// order.A, in jars whose names sort differently by code unit and by an English collator.
Files jarsToOrder(const std::string& folder);

class Judge : public testing::Test {
 protected:
  /// Runs `java` until it has written this many reports.
  void runContainer(size_t reports, const Texts& arguments, const Environment& environment = {});

  /// Compares each lookup of a report with that of classlint's loader.
  void expectSameLookups(const std::string& report, const Deployed& deployed, const std::string& loader);

  /// Compares what the application threw with the errors of `classlint check`, directly and through `classlint config`.
  void expectSameErrors(const std::string& report, const Texts& arguments);

  TempDir dir;
  Texts moreNames;  ///< To look up besides the collisions.
};

}  // namespace classlint::test
