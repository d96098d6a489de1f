#pragma once

#include "analyzer/flow/control_flow.h"
#include "analyzer/linking/resolver.h"

namespace classlint::flow {

/// Which JvmErrors a catch type catches, by the JDK's own hierarchy.
class CatchTypes {
 public:
  struct Catch {
    ErrorSet errors = 0;
    /// Nothing that ordinary code throws gets here: only linkage errors and failed lookups do.
    bool onlyAbsence = false;
  };

  explicit CatchTypes(const Loaders& loaders);
  [[nodiscard]] Catch of(StringRef className) const {
    return className.empty() ? Catch{kAllErrors} : known_.lookup(className);
  }

 private:
  llvm::StringMap<Catch> known_;
};

/// The exception handlers of one method, and which of them are guards.
class Handlers {
 public:
  struct Handler {
    Code::Handler range;
    uint32_t block;
    CatchTypes::Catch catches;
    /// The errors for which some way out of it neither throws nor ends the process.
    ErrorSet recovers;
    /// Whether it has such a way out for an exception that is no JvmError.
    bool recoversOthers = false;
    StringRef wrapper;   ///< The class of a new exception that it throws instead, if any.
    ErrorSet wraps = 0;  ///< The errors that it does so for.
  };
  /// A handler around a block, and the errors that get to it past the handlers before it.
  struct Cover {
    const Handler* handler;
    ErrorSet receives;
  };

  /// What a call in a handler does with control, and with the exception if it is given that. Or what a field holds.
  struct Callee {
    bool returns = true;
    /// For a predicate on the exception: the errors for which it is known to be true, and known to be false.
    ErrorSet trueFor = 0;
    ErrorSet falseFor = 0;
    ErrorSet throwsFor = 0;  ///< The errors that it does not return from being given.
  };
  using CalleeOracle = llvm::function_ref<Callee(Instruction call, bool takesException)>;

  /// Replaces the content.
  void build(const Code& code, const ConstantPool& pool, const ControlFlow& flow, const CatchTypes& types,
             CalleeOracle callee);

  [[nodiscard]] bool empty() const { return handlers_.empty(); }
  void coversOf(uint32_t pc, llvm::SmallVectorImpl<Cover>& covers) const;
  static ErrorSet recoveredBy(ArrayRef<Cover> covers) {
    ErrorSet recovered = 0;
    for (const Cover& cover : covers) recovered |= cover.receives & cover.handler->recovers;
    return recovered;
  }

 private:
  [[nodiscard]] bool encloses(const Handler& outer, const Handler& inner) const;

  std::vector<Handler> handlers_;
};

/// The errors that handlers in the same method recover from at any of these instructions. It evaluates nothing.
ErrorSet recoveredAt(const Class& owner, uint32_t method, ArrayRef<uint32_t> pcs, const Loaders& loaders,
                     const CatchTypes& types);

}  // namespace classlint::flow
