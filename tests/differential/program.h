// A generated program. Names of classes start with "@", which becomes a package of the program's own when it is
// written, so that many programs fit in one deployment.
#pragma once

#include <random>
#include <set>

#include "model/access.h"
#include "tests/differential/class_writer.h"
#include "tests/support/layout.h"

namespace classlint::test::generated {

inline constexpr const char* kObject = "java/lang/Object";

struct Statement {
  enum class Kind : uint8_t {
    Call,             ///< A static method.
    Read,             ///< A field: static in a body, of the instance in Program::uses.
    Write,            ///< Likewise.
    SuperCall,        ///< Left out of a static method, and when the owner is no longer a direct supertype.
    New,              ///< Then applies Program::uses to the instance.
    Lambda,           ///< Implements the target. Then applies Program::uses to the instance.
    MethodReference,  ///< To a static method, which is then run.
    Handle,           ///< To a static method or field, which is then invoked.
    MethodType,
    DynamicConstant,  ///< Reads a static field through a handle.
    ClassLiteral,
    NewArray,
    InstanceOf,
    ForName,
    LoadByName,  ///< Class.forName without initializing.
    Announce,    ///< Prints "init" and the class's name.
    // The rest are each the whole of a method that never runs. They give the verifier its first argument.
    ReturnArgument,
    ThrowArgument,
    MergeArguments,  ///< Joins its two arguments, as the target's owner.
    UseArgument,     ///< As the receiver of the target.
  };
  enum class Condition : uint8_t { None, TrueAtRunTime, FalseAtRunTime };

  Kind kind = Kind::Call;
  Reference target;
  std::string caught;  ///< The type of a handler around it, if it has one.
  Condition condition = Condition::None;
};

struct Member {
  std::string name;
  std::string descriptor;
  unsigned flags = 0;
  std::vector<Statement> body;
  bool constant = false;  ///< A field with a ConstantValue.

  [[nodiscard]] bool isMethod() const { return startsWith(descriptor, "("); }
  [[nodiscard]] bool has(unsigned flag) const { return (flags & flag) != 0; }
};

struct Class {
  std::string name;
  unsigned flags = 0;
  unsigned major = 52;
  std::string super = kObject;
  std::vector<std::string> interfaces;
  std::vector<Member> members;
  std::vector<std::string> permitted;
  std::string nestHost;
  std::vector<std::string> nestMembers;
  unsigned loader = 0;
  unsigned jar = 0;  ///< Lower numbers come first on the loader's path.

  [[nodiscard]] bool has(unsigned flag) const { return (flags & flag) != 0; }
  [[nodiscard]] std::vector<std::string> supertypes() const;
};

struct Program {
  struct Loader {
    std::optional<unsigned> parent;
    bool childFirst = false;
  };
  std::vector<Loader> loaders;
  std::vector<Class> classes;  ///< One name may have several. Each with a `main` method is an entry point.
  /// Instance calls and field accesses. Every new object gets each one that its type could have, so a call that a
  /// static analysis finds possible does happen.
  std::vector<Statement> uses;
  /// Each class, and its supertypes in any version.
  std::map<std::string, std::set<std::string>> ancestors;
};

/// Adds the supertypes of the classes as they now are to Program::ancestors.
void recordAncestors(Program& program);

/// The class file, with `prefix` for "@".
std::string assemble(const Program& program, const Class& type, const std::string& prefix);

/// Writes the program's jars into `folder`. Its packages, loaders and jars all have names that start with `prefix`.
Layout deploy(const Program& program, const std::string& prefix, const std::string& folder);

/// A listing for a person to read.
std::string describe(const Program& program);

/// The same numbers on every platform, which the standard distributions do not promise.
class Random {
 public:
  explicit Random(uint64_t seed) : engine_(seed) {}
  unsigned below(size_t bound) { return engine_() % bound; }
  bool percent(unsigned chance) { return below(100) < chance; }
  template <typename T>
  T pick(const std::vector<T>& choices) {
    return choices[below(choices.size())];
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace classlint::test::generated
