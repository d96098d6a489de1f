#include "analyzer/input/manifest.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  const classlint::Manifest manifest({data, size});
  (void)manifest.isMultiRelease();
  (void)manifest.seals("p");
  for (const auto& section : manifest.sections())
    for (const auto& [start, end] : section.second.spans)
      if (start >= end || end > size) std::abort();
  return 0;
}
