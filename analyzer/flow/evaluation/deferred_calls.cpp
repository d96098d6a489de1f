#include "analyzer/flow/evaluation/deferred_calls.h"

namespace classlint::flow {

using Kind = Value::Kind;

void DeferredCalls::clear() {
  collected_.clear();
  attempts_.clear();
  conditional_.clear();
  tasks_.clear();
  waitsUnderHandler_ = waitsWithoutHandler_ = replacesFailure_ = false;
}

void DeferredCalls::noteStored(const Value& value) {
  if (value.is(Kind::Lambda)) collected_.insert(value.pointer<const LambdaObject>());
}

void DeferredCalls::noteAttempt(MemberKey method, ErrorSet caught) {
  if (!collected_.empty()) attempts_.try_emplace(method, caught).first->second &= caught;
}

void DeferredCalls::noteJdkCall(const Call& call, llvm::function_ref<bool(std::initializer_list<StringRef>)> recovers) {
  StringRef type = call.declarer.name.text();
  if (!type.consume_front("java/util/") || call.arguments.empty()) return;
  const StringRef name = call.name;
  if (name == "of" || name == "add") {
    for (const Value& argument : call.arguments) noteStored(argument);
  } else if (type == "Optional") {
    const Value& function = call.arguments.back();
    if (const TestId test = call.arguments.front().test; test.isUndecided() && function.is(Kind::Lambda))
      conditional_[function.pointer<const LambdaObject>()] = test;
  } else if (type.consume_front("concurrent/")) {
    const bool isFuture = type.contains("Future") || type == "ForkJoinTask" || type == "CompletionStage";
    if (type == "ForkJoinTask" && name != "get") return;  // Its other ways to wait throw an error on as it is.
    if (isFuture && (name == "get" || name == "join")) {
      const bool isHandled =
          recovers({"java/lang/Throwable", "java/lang/Exception"}) ||
          (name == "get" ? recovers({"java/util/concurrent/ExecutionException"})
                         : recovers({"java/util/concurrent/CompletionException", "java/lang/RuntimeException"}));
      (isHandled ? waitsUnderHandler_ : waitsWithoutHandler_) = true;
    } else if (isFuture && (startsWith(name, "exceptionally") || startsWith(name, "handle"))) {
      replacesFailure_ = true;
    } else if (isFuture || name == "submit") {
      for (const Value& argument : call.arguments) {
        if (argument.is(Kind::Lambda) || argument.is(Kind::Object)) tasks_.insert(argument.pointer<const void>());
      }
    }
  }
}

/// Lambdas that a method collects, and then calls only under handlers, are candidates that it tries in turn.
ErrorSet DeferredCalls::caughtAround(const LambdaObject& lambda) const {
  return collected_.contains(&lambda) ? attempts_.lookup(lambda.keys.front()) : 0;
}

void DeferredCalls::guard(llvm::MutableArrayRef<Edge> edges, Program& program) const {
  const bool handlesTasks = replacesFailure_ || (waitsUnderHandler_ && !waitsWithoutHandler_);
  if (attempts_.empty() && conditional_.empty() && !handlesTasks) return;
  for (Edge& edge : edges) {
    const Node& made = program.graph().nodes[edge.to];
    if (made.kind != Node::Kind::Lambda && made.kind != Node::Kind::Instance) continue;
    const LambdaObject* lambda = made.kind == Node::Kind::Lambda ? &program.lambdaOf(edge.to) : nullptr;
    const bool isTask = lambda != nullptr ? tasks_.contains(lambda) : tasks_.contains(made.owner);
    const ErrorSet caught = isTask && handlesTasks ? kAllErrors : lambda != nullptr ? caughtAround(*lambda) : 0;
    edge.caught |= caught;
    if (lambda == nullptr) continue;
    if (!edge.guard) edge.guard = conditional_.lookup(lambda);
    if (caught != 0) edge = {lambda->call, edge.guard, edge.caught, edge.pc, false};
  }
}

}  // namespace classlint::flow
