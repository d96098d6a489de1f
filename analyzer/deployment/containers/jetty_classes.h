#pragma once

#include "analyzer/deployment/containers/container.h"

namespace classlint {

/// The patterns by which Jetty shields classes. Jetty 9 calls the two kinds "system" and "server" classes.
struct JettyClasses {
  std::vector<std::string> protectedClasses;  ///< A web application cannot replace these.
  std::vector<std::string> hiddenClasses;     ///< It cannot see the server's copies of these.

  /// `environment` is Jetty 12's, such as "ee10"; or empty.
  static JettyClasses defaults(StringRef environment);
};

/// A final dot makes a prefix, "file:" the packages of the `server` jars below it, and any exclusion ("-") wins.
NameFilter jettyFilter(ArrayRef<std::string> patterns, ArrayRef<VirtualFile> server);

}  // namespace classlint
