#include "explain/explain.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  using namespace classlint;
  Report report;
  report.findings = {
      {.rule = "missing-method",
       .jvmError = "java.lang.NoSuchMethodError",
       .subject = {"p.A", "run", "(ZLp/B;)V"},
       .sites = {{"c.Main", "<clinit>"}}},
      {.rule = "shadowed-class", .severity = Severity::Warning, .subject = {.archive = "a.jar"}},
  };
  const auto locate = [](StringRef name) {
    return std::vector<Sighting>{{"app", Copy{"a.jar", "app"}},
                                 {"web", name == "p.A" ? std::optional(Copy{"b.jar", "web"}) : std::nullopt}};
  };
  const std::vector<Thrown> exceptions = parseLog({data, size});
  if (explain(exceptions, report, locate).size() > exceptions.size()) std::abort();
  return 0;
}
