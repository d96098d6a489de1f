#include "analyzer/initialization/concurrency.h"

#include "analyzer/flow/blocking.h"

namespace classlint {
namespace {

bool isOneOf(StringRef name, std::initializer_list<StringRef> names) { return llvm::is_contained(names, name); }

/// A wait that gives up within seconds is a delay, not a hang.
bool givesUpSoon(Instruction call, const MethodCode& code) {
  constexpr unsigned kPatientSeconds = 10;
  const StringRef descriptor = code.descriptorIn(call);
  if (!descriptor.contains("JLjava/util/concurrent/TimeUnit;)"))
    return startsWith(descriptor, "(J") || descriptor.contains("Ljava/time/Duration;)");
  const ArrayRef<MethodCode::Origin> operands = code.operandsOf(call.pc).take_back(2);
  const Instruction amount = code.at(operands.front());
  const Instruction unit = code.at(operands.back());
  if (!unit || unit.opcode() != kGetstatic) return true;
  if (isOneOf(code.nameIn(unit), {"MINUTES", "HOURS", "DAYS"})) return false;
  if (!amount || amount.opcode() != kLdc2W) return true;
  const uint64_t perSecond = code.nameIn(unit) == "SECONDS"        ? 1
                             : code.nameIn(unit) == "MILLISECONDS" ? 1000
                                                                   : 1'000'000'000;
  return code.file().pool.bits(amount.poolIndex()) / perSecond < kPatientSeconds;
}

}  // namespace

ThreadUse threadUseOf(Instruction call, const Member& callee, const MethodCode& code) {
  const StringRef type = callee.owner->name.text();
  const StringRef name = code.nameIn(call);
  if (type == "java/util/Arrays" && startsWith(name, "parallel")) return {.starts = true, .waits = true};
  ThreadUse use{.waits = canBlock(type, name) && !givesUpSoon(call, code),
                .isParallel = name == "parallel" || name == "parallelStream"};
  if (startsWith(type, "java/lang/Thread") || type == "java/util/Timer") {
    use.starts = startsWith(name, "start") || startsWith(name, "schedule");
  } else if (startsWith(type, "java/util/concurrent/")) {
    use.starts = isOneOf(name, {"execute", "submit", "fork", "invokeAll", "invokeAny"}) || endsWith(name, "Async") ||
                 startsWith(name, "schedule") || (name == "invoke" && endsWith(type, "Pool"));
    use.releases =
        isOneOf(name, {"countDown", "release", "complete", "put", "offer", "arrive", "signal", "signalAll"}) &&
        !type.contains("Map");
  }
  use.releases |= type == "java/lang/Object" && startsWith(name, "notify");
  return use;
}

}  // namespace classlint
