// From the exceptions in a log to their causes in one deployment.
#pragma once

#include "explain/thrown.h"
#include "model/report.h"

namespace classlint {

/// What one loader finds under a name.
struct Sighting {
  std::string asker;
  std::optional<Copy> found;  ///< Its archive is empty for a class of the JDK.
  bool isAssumed = false;     ///< A container that was not read is taken to have it.
};
/// Asks each loader that has archives for a class, by its dotted name.
using Locate = llvm::function_ref<std::vector<Sighting>(StringRef className)>;

struct Explanation {
  Thrown thrown;
  enum class Verdict : uint8_t {
    Explained,   ///< `finding` predicts it.
    Possible,    ///< No finding predicts it, but the deployment allows it, or `finding` may be behind it.
    Impossible,  ///< This deployment cannot throw it.
  };
  Verdict verdict = Verdict::Impossible;
  std::optional<size_t> finding;  ///< Into Report::findings.
  std::vector<std::string> sentences;
};

/// The dotted names that may be those of classes which failed verification.
std::vector<std::string> classesToVerify(ArrayRef<Thrown> exceptions);

/// One for each exception that bears on class loading; of several with one finding, the first.
std::vector<Explanation> explain(ArrayRef<Thrown> exceptions, const Report& report, Locate locate);

}  // namespace classlint
