// What the jars' Maven metadata and the build tool say about a fault that no jar at hand can mend.
#pragma once

#include <map>

#include "analyzer/input/archive_store.h"
#include "analyzer/input/maven_metadata.h"
#include "model/report.h"

namespace classlint {

class Adviser {
 public:
  Adviser(const Report& report, ArchiveStore& archives, std::string buildTool)
      : report_(report), archives_(archives), buildTool_(std::move(buildTool)) {}

  /// Which library needs which version, or which library is absent.
  std::optional<Fix> advise(const Finding& finding);

  /// "guava 19.0, brought in by hive-exec, won over 27.0-jre, which hadoop-common asked for."
  [[nodiscard]] std::string provenance(const Finding& finding) const;

 private:
  /// The archive whose code fails.
  [[nodiscard]] const ArchiveInfo* userOf(const Finding& finding) const;
  const std::vector<Dependency>& dependenciesOf(const ArchiveInfo& archive);
  /// The version of `library` that `user` asks for, if that is known and another.
  std::string wantedVersion(const ArchiveInfo& user, const ArchiveInfo& library);

  const ArchiveInfo* holderOf(StringRef className);

  std::optional<Fix> adviseVersion(const Finding& finding, const ArchiveInfo& user);
  Fix adviseAddition(const Finding& finding, const ArchiveInfo& user);

  const Report& report_;
  ArchiveStore& archives_;
  std::string buildTool_;
  std::map<const ArchiveInfo*, std::vector<Dependency>> dependencies_;
};

}  // namespace classlint
