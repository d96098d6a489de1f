#include "analyzer/flow/blocking.h"

namespace classlint {

bool canBlock(StringRef type, StringRef name) {
  if (type == "java/lang/Thread") return name == "join";
  if (type == "java/lang/Object") return name == "wait";
  if (!type.consume_front("java/util/concurrent/") || startsWith(type, "atomic/")) return false;
  if (name == "get") return type.contains("Future") || type == "ForkJoinTask";
  if (name == "close") return type.contains("Executor") || type == "ForkJoinPool";
  static constexpr std::array<StringRef, 13> kWaits = {"join",
                                                       "await",
                                                       "awaitTermination",
                                                       "awaitUninterruptibly",
                                                       "invoke",
                                                       "invokeAll",
                                                       "invokeAny",
                                                       "acquire",
                                                       "acquireUninterruptibly",
                                                       "take",
                                                       "arriveAndAwaitAdvance",
                                                       "awaitAdvance",
                                                       "exchange"};
  return llvm::is_contained(kWaits, name);
}

}  // namespace classlint
