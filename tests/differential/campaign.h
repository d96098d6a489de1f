// Judges many generated programs, and shrinks those on which the JVM and classlint disagree.
#pragma once

#include <functional>

#include "tests/differential/program.h"

namespace classlint::test::generated {

struct Judgement {
  std::string outcome;       ///< What the JVM did, for the tally.
  std::string disagreement;  ///< Its kind, in words that name no class; or empty.
  std::string details;
};

struct Campaign {
  std::function<Program(uint64_t seed)> generate;
  /// Judges programs together, with one run of the JVM and one of classlint.
  std::function<std::vector<Judgement>(const std::vector<Program>&)> judge;
  unsigned defaultPrograms = 0;
};

/// Fails the current test on any disagreement, and returns how often each outcome came up. CLASSLINT_PROGRAMS and
/// CLASSLINT_SEED give the number of programs and the first seed.
std::map<std::string, unsigned> runCampaign(const Campaign& campaign);

/// The package prefix of the program at this index of a batch, and the index of the first such prefix in a text.
std::string slotPrefix(size_t slot);
std::optional<size_t> slotIn(StringRef text);

/// Those of 8, 11, 17, 21 and 25 that this machine has, and the default JDK's.
std::vector<unsigned> availableReleases();

}  // namespace classlint::test::generated
