// The floor's job done through classlint's input layer, to show what that layer adds.
// Usage: classlint-read [--open-only] JAR...
#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_for_each.h>

#include "analyzer/input/archive_store.h"
#include "analyzer/input/process_setup.h"

namespace classlint {
namespace {

struct Reader {
  ReadBuffer buffer;
  size_t classes = 0;
  size_t bytes = 0;
};

int readAll(ArrayRef<Location> jars, bool openOnly) {
  const llvm::ExitOnError orExit("classlint-read: an input ", 2);
  ArchiveStore store;
  store.prefetch(jars);
  tbb::enumerable_thread_specific<Reader> readers;
  tbb::parallel_for_each(jars, [&](const Location& jar) {
    const Archive& archive = orExit(store.open(jar));
    if (openOnly) return;
    tbb::parallel_for(tbb::blocked_range<size_t>(0, archive.entries().size(), 64), [&](const auto& range) {
      Reader& reader = readers.local();
      for (const Entry& entry : archive.entries().slice(range.begin(), range.size())) {
        if (!endsWith(entry.name, ".class")) continue;
        reader.bytes += orExit(archive.read(entry, reader.buffer)).size();
        ++reader.classes;
      }
    });
    archive.releasePages();
  });

  Reader total;
  for (const Reader& reader : readers) {
    total.classes += reader.classes;
    total.bytes += reader.bytes;
  }
  llvm::outs() << total.classes << " classes, " << total.bytes << " bytes\n";
  llvm::outs().flush();
  std::_Exit(0);  // As classlint does, leaving its memory to the system.
}

}  // namespace
}  // namespace classlint

int main(int argc, char** argv) {
  classlint::prepareProcessForArchives(2);
  const bool openOnly = argc > 1 && llvm::StringRef(argv[1]) == "--open-only";
  std::vector<classlint::Location> jars;
  for (int index = openOnly ? 2 : 1; index < argc; ++index) jars.push_back({argv[index]});
  return classlint::readAll(jars, openOnly);
}
