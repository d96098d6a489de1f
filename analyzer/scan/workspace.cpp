#include "analyzer/scan/workspace.h"

#include <llvm/ADT/StringExtras.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "model/hash.h"

namespace classlint {
namespace {

struct ClassEntry {
  const Entry* entry;
  StringRef name;
  uint16_t release;
};

/// The class that a loader would find in this entry, if any.
std::optional<ClassEntry> asClass(const Entry& entry) {
  StringRef name = entry.name;
  if (!name.consume_back(".class")) return std::nullopt;
  uint16_t release = 0;
  if (name.consume_front("META-INF/versions/")) {
    if (startsWith(name, "0") || name.consumeInteger(10, release) || !name.consume_front("/")) return std::nullopt;
  }
  // No binary name leads to a path with a dot in it, such as the "._A.class" that macOS leaves beside "A.class".
  if (name.empty() || name.contains('.') || name == "module-info") return std::nullopt;
  // META-INF, WEB-INF and BOOT-INF are no packages; a container puts the class folders in them on a path of their own.
  if (endsWith(name.split('/').first, "-INF")) return std::nullopt;
  return ClassEntry{&entry, name, release};
}

/// The unit of work, so that one large jar is spread over all threads.
struct Run {
  ArrayRef<ClassSource> classes;
  bool releasesPages;
};

std::vector<Run> divideIntoRuns(ArrayRef<const ArchiveIndex*> archives) {
  constexpr size_t kClassesPerRun = 128;
  constexpr size_t kRunsPerRelease = 32;
  // Releasing pages interrupts every core, so some small archives keep theirs.
  size_t mayStayMapped = 4096;
  std::vector<Run> runs;
  for (const ArchiveIndex* index : archives) {
    const bool staysMapped = index->classes.size() <= std::min(kClassesPerRun, mayStayMapped);
    if (staysMapped) mayStayMapped -= index->classes.size();
    for (size_t start = 0; start < index->classes.size(); start += kClassesPerRun) {
      const bool isLast = start + kClassesPerRun >= index->classes.size();
      runs.push_back({index->classes.drop_front(start).take_front(kClassesPerRun),
                      (isLast && !staysMapped) || runs.size() % kRunsPerRelease == 0});
    }
  }
  return runs;
}

bool mayBeIdentical(const ClassSource& a, const ClassSource& b) {
  return a.entry == nullptr || b.entry == nullptr || a.entry->mayEqual(*b.entry);
}

/// The model of an earlier class file with the very same bytes, if there is one by now.
const ClassModel* modelOfTwin(const ClassSource& source) {
  const ClassSource* other = source.lookalike;
  const ClassModel* model = other != nullptr ? other->model.load(std::memory_order_acquire) : nullptr;
  if (model == nullptr || model->defect != ClassModel::Defect::None) return nullptr;
  const StringRef bytes = source.archive->deflated(*source.entry);
  return !bytes.empty() && bytes == other->archive->deflated(*other->entry) ? model : nullptr;
}

/// Of two threads that made the same thing at once, the first wins.
template <typename T>
const T& publish(std::atomic<const T*>& place, const T& made) {
  const T* earlier = nullptr;
  return place.compare_exchange_strong(earlier, &made, std::memory_order_acq_rel) ? made : *earlier;
}

}  // namespace

NameTable& Workspace::names() {
  std::call_once(hasNames_, [&] { names_.emplace(archives_.entryCount()); });
  return *names_;
}

const ArchiveIndex& Workspace::index(const Archive& archive, bool partOfJdk) {
  IndexSlot& slot = [&]() -> IndexSlot& {
    const std::scoped_lock lock(indexMutex_);
    return indexes_[{&archive, partOfJdk}];
  }();
  std::call_once(slot.once, [&] {
    NameTable& table = names();
    std::vector<ClassEntry> found;
    for (const Entry& entry : archive.entries()) {
      if (const std::optional<ClassEntry> asked = asClass(entry)) {
        found.push_back(*asked);
      } else {
        slot.index.resources.push_back(&entry);
      }
    }
    const llvm::MutableArrayRef<ClassSource> classes = workers_.local().arena.array<ClassSource>(found.size());
    const auto fill = [&](ClassSource& source) {
      const ClassEntry& from = found[&source - classes.data()];
      source.name = from.name.contains('\xF0') ? table.intern(toModifiedUtf8(from.name)) : table.intern(from.name);
      source.archive = &archive;
      source.entry = from.entry;
      source.release = from.release;
      source.partOfJdk = partOfJdk;
    };
    const auto fillRange = [&](tbb::blocked_range<size_t> range) {
      pipeline<8>(
          classes.slice(range.begin(), range.size()),
          [&](ClassSource& source) { table.prefetchFor(hashOf(found[&source - classes.data()].name)); }, fill);
    };
    // Isolated, or this thread could pick up a task that waits for the very flag that it holds.
    tbb::this_task_arena::isolate(
        [&] { tbb::parallel_for(tbb::blocked_range<size_t>(0, found.size(), 1024), fillRange); });
    slot.index.archive = &archive;
    slot.index.classes = classes;
  });
  return slot.index;
}

void Workspace::scan(ArrayRef<const ArchiveIndex*> archives, Progress& progress) {
  std::vector<Run> runs = divideIntoRuns(archives);
  size_t total = 0;
  for (const Run& run : runs) total += run.classes.size();
  std::atomic<size_t> done = 0;
  // Archives that another thread is reading code from wait for the second pass, or their classes would be inflated
  // twice.
  for (const bool isLastPass : {false, true}) {
    // Threads take the runs in order, which keeps few jars in memory at a time.
    std::atomic<size_t> next = 0;
    tbb::parallel_for(0, tbb::this_task_arena::max_concurrency(), [&](int) {
      for (size_t n = next++; n < runs.size(); n = next++) {
        Run& run = runs[n];
        if (run.classes.empty() || (!isLastPass && isInDemand(run.classes.front().archive))) continue;
        scanClasses(run.classes);
        if (run.releasesPages) run.classes.front().archive->releasePages();
        progress.scanned(done += std::exchange(run.classes, {}).size(), total);
      }
    });
  }
}

bool Workspace::hasIrregularClass(const Archive& archive) {
  const std::scoped_lock lock(marksMutex_);
  return irregular_.contains(&archive);
}

bool Workspace::isInDemand(const Archive* archive) {
  const std::scoped_lock lock(marksMutex_);
  return inDemand_.contains(archive);
}

void Workspace::scanClasses(ArrayRef<ClassSource> classes) {
  Worker& worker = workers_.local();
  pipeline<1>(
      classes, [](const ClassSource& source) { prefetchAll<ClassSource>(source); },
      [](const ClassSource& source) { prefetch(source.entry); },
      [&](const ClassSource& source) {
        if (source.model.load(std::memory_order_acquire) != nullptr) return;
        if (source.willBeExplored) {
          readBody(source);
        } else if (const ClassModel* shared = modelOfTwin(source)) {
          setModel(source, *shared);
        } else {
          summarize(source, read(source, worker), worker);
        }
      });
}

StringRef Workspace::read(const ClassSource& source, Worker& worker) {
  Expected<StringRef> bytes =
      source.archive != nullptr
          ? source.archive->read(*source.entry, worker.buffer)
          : source.modules->read(*source.package, source.name.text().str() + ".class", worker.buffer);
  if (bytes) return *bytes;
  setModel(source, worker.summarizer.unreadable(llvm::toString(bytes.takeError())));
  return {};
}

bool Workspace::summarize(const ClassSource& source, StringRef bytes, Worker& worker) {
  if (source.model.load(std::memory_order_acquire) != nullptr) return false;
  const ClassModel& model = worker.summarizer.summarize(bytes, !source.partOfJdk);
  setModel(source, model);
  return model.defect == ClassModel::Defect::None;
}

void Workspace::setModel(const ClassSource& source, const ClassModel& model) {
  publish(source.model, model);
  if (model.defect == ClassModel::Defect::None && model.major <= ClassFile::kNewestMajor) return;
  const std::scoped_lock lock(marksMutex_);
  irregular_.insert(source.archive);
}

const ClassModel& Workspace::readModel(const ClassSource& source) {
  // Outside the JDK, a class that is wanted before the scan gets to it nearly always has its code read next.
  if (Worker& worker = workers_.local(); source.partOfJdk) {
    summarize(source, read(source, worker), worker);
  } else {
    readBody(source);
    const std::scoped_lock lock(marksMutex_);
    inDemand_.insert(source.archive);
  }
  return *source.model.load(std::memory_order_acquire);
}

const ClassBody& Workspace::readBody(const ClassSource& source) {
  Worker& worker = workers_.local();
  ClassBody& body = worker.bodies.emplace_back();
  const StringRef bytes = worker.arena.copy(read(source, worker));
  const bool isParsed = summarize(source, bytes, worker);
  const ClassModel& summary = model(source);
  const ClassFile& file = worker.summarizer.file();
  if (summary.defect == ClassModel::Defect::None && (isParsed || !llvm::errorToBool(worker.summarizer.parse(bytes))) &&
      file.methods.size() == summary.methods.size() && file.fields.size() == summary.fields.size()) {
    body = {worker.summarizer.symbols(), file};
  } else {
    // Also a class file that changed since it was scanned. Members of the model must still have their counterparts.
    body.file.fields.resize(summary.fields.size());
    body.file.methods.resize(summary.methods.size());
  }
  return publish(source.body, body);
}

void Workspace::noteCopies(const ClassSource& earlier, const ClassSource& later) {
  if (!earlier.partOfJdk && !later.partOfJdk && later.lookalike == nullptr && mayBeIdentical(earlier, later))
    later.lookalike = &earlier;
}

bool Workspace::areIdentical(const ClassSource& a, const ClassSource& b) {
  const auto hash = [&](const ClassSource& source) {
    if (source.contentHash == 0) source.contentHash = hashOf(read(source, workers_.local()));
    return source.contentHash.load();
  };
  return &model(a) == &model(b) || (mayBeIdentical(a, b) && hash(a) == hash(b));
}

}  // namespace classlint
