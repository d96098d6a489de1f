#pragma once

#include "analyzer/initialization/steps.h"
#include "analyzer/initialization/trace.h"

namespace classlint {

/// Turns the steps of a walk through the call graph into events, each with its cause.
class TraceLog {
 public:
  TraceLog(const Analysis& analysis, bool withJdk);

  /// Why taking an edge of `from` loads, links or initializes a class. `inherited` is the cause of `from` itself.
  TraceEvent::Cause causeOf(const Node& from, const Edge& edge, const TraceEvent::Cause& inherited);

  /// Adds an event, after those of its supertypes in the JDK; or nothing, if the JVM would fail instead.
  void add(const TraceEvent& event);

  /// Adds the JDK's classes that a method uses from `begin` up to `end`.
  void addJdkUses(const Node& method, uint32_t begin, uint32_t end, unsigned depth, bool isCertain);

  Resolver& resolver() { return resolver_; }
  std::vector<TraceEvent> events() && { return std::move(events_); }

 private:
  StringRef reasonAt(Place place, const Node& target);
  void addJdkSupertypes(const TraceEvent& event);
  void addJdk(const TraceEvent& event);

  const Analysis& analysis_;
  Resolver resolver_;
  bool withJdk_;
  llvm::DenseSet<const Class*> unverifiable_;
  /// Where in `events_` the JDK's classes load, and where they initialize.
  std::array<llvm::DenseMap<const Class*, size_t>, 2> jdkEvents_;
  std::vector<TraceEvent> events_;
};

}  // namespace classlint
