// Runs the classlint executable as a user would, and reads its JSON.
#pragma once

#include "tests/support/process.h"

namespace classlint::test {

/// CLASSLINT_EXECUTABLE, or the one in the build folder.
std::string classlintPath();

/// Unless `options` says otherwise, JAVA_HOME is the default JDK, and CLASSPATH and the colour variables are unset.
Outcome runClasslint(const std::vector<std::string>& arguments, RunOptions options = {});

/// The value at a dotted path such as "findings.0.subject.class", or null.
const llvm::json::Value* valueAt(const llvm::json::Object& object, StringRef path);

/// The value at a dotted path as text: a string without quotes, anything else as JSON, "" for null or nothing.
std::string textAt(const llvm::json::Object& object, StringRef path);

/// The objects in the array at a dotted path. Throws if there is no array.
std::vector<llvm::json::Object> objectsAt(const llvm::json::Object& object, StringRef path);

/// Each finding of a report as "error missing-method p.Codec.reset".
std::vector<std::string> summarizeFindings(const llvm::json::Object& report);

}  // namespace classlint::test
