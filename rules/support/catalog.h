#pragma once

#include "analyzer/loading/loaders.h"
#include "model/finding.h"

namespace classlint {

/// What reports call the things of a deployment.
class Catalog {
 public:
  explicit Catalog(const Loaders& loaders);

  /// The file name, with as much of the path as makes it unique.
  [[nodiscard]] const std::string& nameOf(const PathElement& element) const {
    return names_[&element - loaders_.elements().data()];
  }
  /// The archive of a class; or for the JDK's, "Java 17".
  [[nodiscard]] const std::string& archiveOf(const Class& subject) const;
  [[nodiscard]] const std::string& nameOf(LoaderId loader) const { return loaders_.deployment().loaders[loader].name; }
  [[nodiscard]] const std::string& jdkName() const { return jdkName_; }

  [[nodiscard]] Copy copyOf(const Class& subject) const { return {archiveOf(subject), nameOf(subject.loader)}; }
  [[nodiscard]] Copy copyOf(const PathElement& element) const { return {nameOf(element), nameOf(element.loader)}; }
  /// "a.jar", or where that does not tell two copies apart, "a.jar in webapp".
  [[nodiscard]] std::string placeOf(const PathElement& element, const PathElement& other) const;

  [[nodiscard]] Site siteOf(Place place) const;
  [[nodiscard]] std::vector<Site> sitesOf(ArrayRef<Place> places) const;

  /// "a.B.run(B.java:12)", for a sentence.
  [[nodiscard]] std::string describe(Place place) const;

 private:
  const Loaders& loaders_;
  std::vector<std::string> names_;
  std::string jdkName_;
  std::string containerName_ = "the container";
};

/// "guava" of "lib/guava-27.0-jre.jar": what stays when an archive moves or is upgraded.
StringRef stableName(StringRef archive);

}  // namespace classlint
