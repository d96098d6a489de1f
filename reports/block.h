// One cause as lines of text that read like a stack trace. The terminal, `explain` and the CI formats share them.
#pragma once

#include "model/report.h"
#include "reports/terminal.h"

namespace classlint {

enum class Detail : uint8_t {
  Brief,       ///< One finding, in two lines.
  Full,        ///< One finding, with its chain; long lists lose their middle or end.
  Everything,  ///< Every finding, and every line of each.
};

/// "error[missing-method]: a.jar hides b.jar".
void writeHeadline(raw_ostream& out, const Finding& finding);

/// What the JVM throws, from where, and the evidence. Indented.
void writeTrace(raw_ostream& out, const Finding& finding, Detail detail);

/// How the libraries came to be there, and the fix. Indented.
void writeRemedy(raw_ostream& out, const Cause& cause, Detail detail);

/// All that goes under a cause's headline.
void writeCauseBody(raw_ostream& out, const Report& report, const Cause& cause, Detail detail);
std::string causeBodyText(const Report& report, const Cause& cause, Detail detail);

}  // namespace classlint
