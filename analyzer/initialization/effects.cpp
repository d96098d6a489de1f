#include "analyzer/initialization/effects.h"

#include <llvm/ADT/DenseSet.h>

#include "analyzer/flow/method_code.h"
#include "model/descriptor.h"

namespace classlint {
namespace {

constexpr unsigned kDeepestCall = 4;

/// Of a method whose code is not read: the JDK's, or an abstract one.
bool isNamedAsChange(StringRef name) {
  static constexpr std::array kVerbs = {"add",    "put",        "set",    "register", "install", "insert",
                                        "offer",  "push",       "append", "merge",    "compute", "increment",
                                        "getAnd", "compareAnd", "remove", "clear",    "load",    "subscribe"};
  return llvm::any_of(kVerbs, [&](StringRef verb) { return startsWith(name, verb); });
}

/// Whether a static method of the JDK changes the whole process, or gives an object that stands for it.
bool changesProcess(StringRef type, StringRef name, StringRef descriptor) {
  if (type == "java/lang/System" || type == "java/security/Security") return isNamedAsChange(name);
  return isNamedAsChange(name) && returnType(descriptor) == "V" && type != "java/util/Arrays" &&
         !startsWith(type, "java/lang/reflect/");
}
bool givesProcessState(StringRef descriptor) {
  return startsWith(descriptor, "()") &&
         llvm::is_contained(
             std::array<StringRef, 5>{"java/util/Properties", "java/lang/Runtime", "javax/management/MBeanServer",
                                      "javax/imageio/spi/IIORegistry", "java/util/logging/LogManager"},
             classOfType(returnType(descriptor)));
}

class EffectSearch {
 public:
  EffectSearch(const Class& subject, Resolver& resolver) : subject_(subject), resolver_(resolver) {}

  /// `isShared` says that the method's receiver belongs to another class.
  std::optional<Effect> in(const Member& method, bool isShared, unsigned depth) {
    if (depth > kDeepestCall || !seen_.insert({method.owner, method.index}).second) return std::nullopt;
    const MethodCode code(method, resolver_.loaders());
    for (const Instruction instruction : code.instructions()) {
      const Member member =
          instruction.in(kPutstatic, kInvokeinterface) ? code.memberIn(instruction, resolver_) : Member();
      if (!member || instruction.opcode() == kGetfield) continue;
      std::optional<Effect> effect = of(instruction, member, code, isShared, depth);
      if (effect) return effect;
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] bool isOwn(const Class& other) const {
    return &other == &subject_ || startsWith(other.name.text(), subject_.name.text().str() + "$");
  }

  /// Whether a value is another class's static state, or part of it.
  bool isSharedState(MethodCode::Origin origin, const MethodCode& code, bool isThisShared) {
    Instruction maker = code.at(origin);
    for (; maker && maker.opcode() == kGetfield; maker = code.at(origin)) origin = code.operandsOf(origin).front();
    if (!maker) return isThisShared && origin == MethodCode::kParameter;
    if (maker.opcode() != kGetstatic && maker.opcode() != kInvokestatic) return false;
    const Member source = code.memberIn(maker, resolver_);
    if (!source || isOwn(*source.owner)) return false;
    if (maker.opcode() == kGetstatic) return !source.owner->jdk;
    if (source.owner->jdk) return givesProcessState(code.descriptorIn(maker));
    const MethodCode getter(source, resolver_.loaders());
    return llvm::any_of(getter.instructions(), [&](Instruction exit) {
      const Instruction result =
          exit.opcode() == kAreturn ? getter.at(getter.operandsOf(exit.pc).front()) : Instruction();
      return result && result.opcode() == kGetstatic;
    });
  }

  std::optional<Effect> of(Instruction use, const Member& member, const MethodCode& code, bool isShared,
                           unsigned depth) {
    const StringRef name = code.nameIn(use);
    const auto effect = [&](StringRef verb) {
      return Effect{code.placeOf(use.pc), format("{0} {1}.{2}", verb, member.owner->name.dotted(), name)};
    };
    const bool isStatic = member.access.isStatic();
    const bool onShared = !isStatic && isSharedState(code.operandsOf(use.pc).front(), code, isShared);
    if (!use.isInvoke())
      return (isStatic ? !isOwn(*member.owner) : onShared) ? std::optional(effect("writes")) : std::nullopt;
    if (member.owner->jdk || member.access.has(kAccAbstract | kAccNative)) {
      const bool changes =
          isStatic ? member.owner->jdk && changesProcess(member.owner->name.text(), name, code.descriptorIn(use))
                   : onShared && isNamedAsChange(name);
      return changes ? std::optional(effect("calls")) : std::nullopt;
    }
    // A method that is called for its result, as a logger's factory is, may keep a cache that nobody misses.
    const bool isForResult = !isOwn(*member.owner) && !code.usersOf(use.pc).empty() && !isNamedAsChange(name);
    return isForResult ? std::nullopt : in(member, onShared, depth + 1);
  }

  const Class& subject_;
  Resolver& resolver_;
  llvm::DenseSet<std::pair<const Class*, uint32_t>> seen_;
};

}  // namespace

std::optional<Effect> findOutsideEffect(const Class& subject, Resolver& resolver) {
  const Member initializer = declaredMethod(subject, memberKey("<clinit>", "()V"));
  return initializer ? EffectSearch(subject, resolver).in(initializer, false, 0) : std::nullopt;
}

}  // namespace classlint
