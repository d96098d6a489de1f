// A described deployment, and what the lookup engine answers for it.
#pragma once

#include "analyzer/deployment/describe.h"
#include "analyzer/loading/loaders.h"
#include "tests/support/java.h"

namespace classlint::test {

using Texts = std::vector<std::string>;

class Deployed {
 public:
  /// Throws if it cannot be described. The JDK is the default one, unless the request names another.
  explicit Deployed(DeploymentRequest request);

  [[nodiscard]] const Description& description() const { return description_; }
  [[nodiscard]] const Deployment& deployment() const { return description_.deployment; }
  [[nodiscard]] LoaderId loader(StringRef name) const;

  /// The names of a loader's roots: "a.jar", "classes".
  [[nodiscard]] Texts path(StringRef loaderName = "app") const;
  /// The name of the root that serves a dotted class name; or "jdk", "assumed" or "nowhere".
  [[nodiscard]] std::string source(StringRef loaderName, StringRef className) const;
  [[nodiscard]] std::string resourceSource(StringRef loaderName, StringRef name) const;
  /// Each as "loader: main, pattern, root or component".
  [[nodiscard]] Texts entries() const;
  /// Each as "error a.jar" or "note classes".
  [[nodiscard]] Texts problems() const;

  /// Fails the test unless its printed classlint.toml describes the same deployment.
  void expectRoundTrip() const;

 private:
  std::unique_ptr<Workspace> workspace_ = std::make_unique<Workspace>();
  Description description_;
  std::unique_ptr<Loaders> loaders_;
};

/// The message with which a request is refused, or "(no error)".
std::string refusal(DeploymentRequest request);

/// Class files with these dotted names and no valid content, for lookups that define nothing.
Files classesNamed(StringRef names);
/// The bytes of a jar, to nest in another.
std::string jarBytes(const Files& files);
Files manifestOf(StringRef attributes);
Files under(StringRef folder, const Files& files);

}  // namespace classlint::test
