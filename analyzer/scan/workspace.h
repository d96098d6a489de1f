#pragma once

#include <deque>
#include <map>
#include <mutex>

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
  NameTable& names() { return names_; }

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

  /// Whether two class files have the same bytes. Few are ever compared, so the scan hashes none.
  bool areIdentical(const ClassSource& a, const ClassSource& b);

  /// The content of an entry, or nothing if it cannot be read.
  std::optional<std::string> content(const Archive& archive, const Entry& entry);

 private:
  /// Inflating several classes and then summarizing them is quicker than taking turns, each of which disturbs the
  /// other's branch prediction. This many still fit the cache.
  static constexpr size_t kBatch = 16;

  struct Worker {
    explicit Worker(NameTable* names) : summarizer(*names) {}
    ReadBuffer buffer;
    std::array<ReadBuffer, kBatch> batch;
    Summarizer summarizer;
    Arena arena;
    std::deque<ClassBody> bodies;
  };

  const ClassModel& readModel(const ClassSource& source);
  const ClassBody& readBody(const ClassSource& source);
  /// Reads the class file and makes sure that it has a model. The bytes last until the worker reads again.
  static StringRef read(const ClassSource& source, Worker& worker);
  static StringRef inflate(const ClassSource& source, ReadBuffer& buffer, Worker& worker);
  static void summarize(const ClassSource& source, StringRef bytes, Worker& worker);
  static void scanBatch(ArrayRef<ClassSource> sources, Worker& worker);

  ArchiveStore archives_;
  NameTable names_;
  tbb::enumerable_thread_specific<Worker> workers_{&names_};

  struct IndexSlot {
    std::once_flag once;
    ArchiveIndex index;
  };
  std::mutex indexMutex_;
  std::map<std::pair<const Archive*, bool>, IndexSlot> indexes_;
};

}  // namespace classlint
