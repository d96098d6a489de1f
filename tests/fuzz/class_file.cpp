// One class file, from bytes to its model.
#include "analyzer/classfile/summarizer.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  using namespace classlint;
  struct Scanner {
    NameTable names;
    Summarizer summarizer{names};
  };
  // Making a name table costs far more than a run, and it only grows, so each serves many.
  constexpr unsigned kRunsPerScanner = 20'000;
  static std::unique_ptr<Scanner> scanner;
  static unsigned runs = 0;
  if (runs++ % kRunsPerScanner == 0) scanner = std::make_unique<Scanner>();

  const ClassModel& model = scanner->summarizer.summarize({data, size}, true);
  for (const MemberReference& reference : model.memberReferences) {
    if (reference.owner >= model.classNames.size()) std::abort();
  }
  return 0;
}
