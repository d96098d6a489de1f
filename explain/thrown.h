// Finds the exceptions in a log. It knows the shape of a stack trace, and nothing of what a message means.
#pragma once

#include "model/basics.h"

namespace classlint {

struct Thrown {
  std::string type;  ///< "java.lang.NoSuchMethodError".
  std::string message;
  std::string details;  ///< The lines between the message and the frames, where the verifier says what it found.

  struct Frame {
    std::string className;
    std::string method;
  };
  std::vector<Frame> frames;  ///< The innermost few.
};

/// Each distinct one, in the order of the log: those in `Caused by` chains, inside another's message, behind the
/// prefixes of a logger and in JSON strings too.
std::vector<Thrown> parseLog(StringRef log);

/// Whether a character may be part of a dotted or slashed class name.
bool isNameCharacter(char c);

}  // namespace classlint
