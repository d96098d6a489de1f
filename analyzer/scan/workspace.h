#pragma once

#include <deque>
#include <map>
#include <mutex>

#include <llvm/ADT/DenseSet.h>

#include "analyzer/classfile/summarizer.h"
#include "analyzer/input/archive_store.h"
#include "analyzer/scan/class_source.h"
#include "model/progress.h"

namespace classlint {

/// Everything that has been read, apart from any deployment, so that a changed deployment is analyzed again without
/// scanning again. Safe to use from many threads.
class Workspace {
 public:
  ArchiveStore& archives() { return archives_; }
  /// The first call sizes it for the archives that are open by then.
  NameTable& names();

  const ArchiveIndex& index(const Archive& archive, bool partOfJdk);

  /// Summarizes every class of these archives, on all cores.
  void scan(ArrayRef<const ArchiveIndex*> archives, Progress& progress);

  const ClassModel& model(const ClassSource& source) {
    const ClassModel* known = source.model.load(std::memory_order_acquire);
    return known != nullptr ? *known : readModel(source);
  }

  /// Inflates the class, again if it was scanned before, and keeps it.
  const ClassBody& body(const ClassSource& source) {
    const ClassBody* known = source.body.load(std::memory_order_acquire);
    return known != nullptr ? *known : readBody(source);
  }

  /// Tells the scan of two class files of one name, so that it can summarize only the earlier if they are the same.
  static void noteCopies(const ClassSource& earlier, const ClassSource& later);
  /// Whether two class files have the same bytes.
  bool areIdentical(const ClassSource& a, const ClassSource& b);

  /// Whether a class that was read from this archive has a defect, or a version newer than any known.
  bool hasIrregularClass(const Archive& archive);

 private:
  struct Worker {
    explicit Worker(Workspace* workspace) : summarizer(workspace->names()) {}
    ReadBuffer buffer;
    Summarizer summarizer;
    Arena arena;
    std::deque<ClassBody> bodies;
  };

  bool isInDemand(const Archive* archive);
  void scanClasses(ArrayRef<ClassSource> classes);
  const ClassModel& readModel(const ClassSource& source);
  const ClassBody& readBody(const ClassSource& source);
  /// The bytes last until the worker reads again. If there are none, the model says why.
  StringRef read(const ClassSource& source, Worker& worker);
  /// Makes sure that the class has a model. True if that has left it parsed in the worker's summarizer.
  bool summarize(const ClassSource& source, StringRef bytes, Worker& worker);
  void setModel(const ClassSource& source, const ClassModel& model);

  ArchiveStore archives_;
  std::once_flag hasNames_;
  std::optional<NameTable> names_;
  tbb::enumerable_thread_specific<Worker> workers_{this};

  std::mutex marksMutex_;
  llvm::DenseSet<const Archive*> irregular_;
  llvm::DenseSet<const Archive*> inDemand_;  ///< Those that a class was wanted from before the scan got to it.

  struct IndexSlot {
    std::once_flag once;
    ArchiveIndex index;
  };
  std::mutex indexMutex_;
  std::map<std::pair<const Archive*, bool>, IndexSlot> indexes_;
};

}  // namespace classlint
