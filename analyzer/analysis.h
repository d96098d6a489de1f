#pragma once

#include "analyzer/flow/reachability.h"
#include "analyzer/linking/constraints.h"
#include "analyzer/linking/link_check.h"

namespace classlint {

/// Every fact about one deployment. It is immutable once built, and safe to read from many threads.
class Analysis {
 public:
  /// The deployment and the JDK must outlive the result.
  static Expected<std::unique_ptr<Analysis>> run(Workspace& workspace, const Deployment& deployment, const Jdk& jdk,
                                                 Progress& progress);

  [[nodiscard]] const Deployment& deployment() const { return loaders_->deployment(); }
  [[nodiscard]] const Loaders& loaders() const { return *loaders_; }
  [[nodiscard]] const Shadowing& shadowing() const { return shadowing_; }
  [[nodiscard]] const ApplicationCode& application() const { return application_; }
  [[nodiscard]] const Linkage& linkage() const { return linkage_; }
  [[nodiscard]] ArrayRef<Constraint> constraints() const { return constraints_; }
  [[nodiscard]] const CallGraph& graph() const { return graph_; }
  [[nodiscard]] const Reachability& reachability() const { return reachability_; }

  [[nodiscard]] bool hasEntryPoints() const { return !graph_.nodes.front().edges.empty(); }

  /// The node of an instruction that the graph watches, or the root if it never executes.
  [[nodiscard]] NodeId nodeAt(Place place) const { return graph_.sites.lookup(CallGraph::keyOf(place)); }

  /// A fault, and the node at which the JVM throws it; the root if there is none.
  struct Incident {
    Occurrence occurrence;
    NodeId node = CallGraph::kRoot;
  };
  /// Every fault of loading, linking and execution, in an order that is the same in every run.
  [[nodiscard]] ArrayRef<Incident> incidents() const { return incidents_; }

 private:
  explicit Analysis(std::unique_ptr<Loaders> loaders);
  void scanAndExplore(Workspace& workspace, Progress& progress);
  void link();
  void collectIncidents();

  std::unique_ptr<Loaders> loaders_;
  Shadowing shadowing_;
  ApplicationCode application_;
  CallGraph graph_;
  Reachability reachability_{graph_, application_};
  Linkage linkage_;
  std::vector<Constraint> constraints_;
  std::vector<Incident> incidents_;
};

}  // namespace classlint
