// What a method gives away about the classes that reflection may make objects of. flow/guessing weighs it.
#include "analyzer/flow/evaluation/interpreter.h"
#include "model/descriptor.h"

namespace classlint::flow {
namespace {

bool isSpelledLikeClass(StringRef text) {
  constexpr size_t kLongestName = 256;
  const StringRef last = text.size() <= kLongestName ? text.rsplit('.').second : StringRef();
  return !last.empty() && last.front() >= 'A' && last.front() <= 'Z' && !text.contains(' ');
}

}  // namespace

void Interpreter::noteText(StringRef text) {
  if (!isDead_ && isSpelledLikeClass(text)) program_.graph().spellings.push_back({place(), text});
}

Value Interpreter::created(Value object) const {
  const bool catchesWrapper =
      (object.payload & Value::kWrapped) != 0 && (caught_ & only(JvmError::InvocationTarget)) != 0;
  object.payload |= Value::kCreated | (catchesWrapper ? kAllErrors : caught_);
  return object;
}

void Interpreter::noteCreation(const Class& castTo) {
  Value& object = stack_.back();
  if (castTo.jdk || (object.creation() == 0 && !object.is(Value::Kind::ForeignObject))) return;
  const ErrorSet caught = caught_ | static_cast<ErrorSet>(object.creation());
  Edge& edge = emit(program_.creationNode(castTo, {place(), object.isVague() && (caught & kLinkageErrors) == 0}));
  edge.caught = caught;
  edge.certain = false;
  if (object.isVague()) object.payload = 0;
}

void Interpreter::noteLiteral(const Class& type) {
  // A class names itself to get a logger or a resource.
  if (isDead_ || type.jdk || &type == &owner() || topLevelOf(owner().name.text()) == type.name.text()) return;
  program_.graph().literals.push_back(&type);
  // It may get to a ServiceLoader by a way that is not followed.
  if (program_.hasServiceFile(type)) emit(program_.creationNode(type, {place()})).certain = false;
}

}  // namespace classlint::flow
