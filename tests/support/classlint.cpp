#include "tests/support/classlint.h"

#include <cstdlib>

#include <llvm/ADT/StringExtras.h>

#include "tests/support/java.h"

namespace classlint::test {
namespace {

const llvm::json::Value* child(const llvm::json::Value& parent, StringRef key) {
  if (const llvm::json::Object* object = parent.getAsObject()) return object->get(key);
  const llvm::json::Array* const array = parent.getAsArray();
  size_t index = 0;
  return array != nullptr && llvm::to_integer(key, index) && index < array->size() ? &(*array)[index] : nullptr;
}

}  // namespace

std::string classlintPath() {
  const char* const chosen = std::getenv("CLASSLINT_EXECUTABLE");
  return chosen != nullptr ? chosen : CLASSLINT_BUILT_EXECUTABLE;
}

Outcome runClasslint(const std::vector<std::string>& arguments, RunOptions options) {
  options.environment.emplace("JAVA_HOME", defaultJdk().path);
  for (const char* name : {"CLASSPATH", "NO_COLOR", "FORCE_COLOR"}) options.environment.emplace(name, std::nullopt);
  std::vector<std::string> command = {classlintPath()};
  llvm::append_range(command, arguments);
  return run(command, options);
}

const llvm::json::Value* valueAt(const llvm::json::Object& object, StringRef path) {
  auto step = path.split('.');
  const llvm::json::Value* value = object.get(step.first);
  while (value != nullptr && !step.second.empty()) {
    step = step.second.split('.');
    value = child(*value, step.first);
  }
  return value;
}

std::string textAt(const llvm::json::Object& object, StringRef path) {
  const llvm::json::Value* const value = valueAt(object, path);
  if (value == nullptr || value->kind() == llvm::json::Value::Null) return "";
  const auto text = value->getAsString();
  return text ? text->str() : format("{0}", *value);
}

std::vector<llvm::json::Object> objectsAt(const llvm::json::Object& object, StringRef path) {
  const llvm::json::Value* const value = valueAt(object, path);
  if (value == nullptr || value->getAsArray() == nullptr) throw std::runtime_error("no array at " + path.str());
  std::vector<llvm::json::Object> objects;
  for (const llvm::json::Value& element : *value->getAsArray()) {
    if (element.getAsObject() == nullptr) throw std::runtime_error("not only objects at " + path.str());
    objects.push_back(*element.getAsObject());
  }
  return objects;
}

std::vector<std::string> summarizeFindings(const llvm::json::Object& report) {
  std::vector<std::string> lines;
  for (const llvm::json::Object& finding : objectsAt(report, "findings")) {
    std::string subject;
    for (const char* key : {"class", "classes", "resource", "package", "archive"}) {
      if (subject.empty()) subject = textAt(finding, format("subject.{0}", key));
    }
    if (const std::string member = textAt(finding, "subject.member"); !member.empty()) subject += "." + member;
    lines.push_back(format("{0} {1} {2}", textAt(finding, "severity"), textAt(finding, "rule"), subject));
  }
  return lines;
}

}  // namespace classlint::test
