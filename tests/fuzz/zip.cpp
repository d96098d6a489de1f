// Zips with their prefixes, and all that is read from one: nested zips, signatures and Maven metadata.
#include "analyzer/input/maven_metadata.h"
#include "analyzer/input/signature.h"
#include "analyzer/input/zip_archive.h"

namespace classlint {
namespace {

void readAll(const ZipArchive& zip, bool nested) {
  const JarSignature signature = JarSignature::of(zip, 17);
  (void)readDeclaredDependencies(zip);
  ReadBuffer buffer;
  for (const Entry& entry : zip.entries()) {
    Expected<StringRef> content = zip.read(entry, buffer);
    if (llvm::errorToBool(content.takeError())) continue;
    if (content->size() != entry.size || zip.find(entry.name) != &entry) std::abort();
    (void)signature.altered(entry, content->str());
    if (nested || !endsWith(entry.name, ".jar")) continue;
    auto inner = zip.openNested({"inner.jar"}, entry);
    if (!llvm::errorToBool(inner.takeError())) readAll(**inner, true);
  }
}

}  // namespace
}  // namespace classlint

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  classlint::ZipOrigin origin;
  auto zip = classlint::ZipArchive::open({"lib-1.jar"}, {data, size}, origin);
  if (!llvm::errorToBool(zip.takeError())) classlint::readAll(**zip, false);
  return 0;
}
