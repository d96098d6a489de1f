#pragma once

#include "analyzer/input/signature.h"
#include "analyzer/scan/class_source.h"
#include "model/deployment.h"

namespace classlint {

struct Fault;

/// An archive in its place on one loader's path.
struct PathElement {
  const Root* root = nullptr;
  const ArchiveIndex* index = nullptr;
  LoaderId loader = 0;
  uint32_t position = 0;
  bool multiRelease = false;  ///< Its META-INF/versions is in force.
  JarSignature signature;

  [[nodiscard]] const Archive& archive() const { return *index->archive; }
  /// What could not be read of it so far, as a clause.
  [[nodiscard]] std::optional<std::string> damage() const {
    const std::optional<Archive::Damage> found = archive().damage();
    if (!found) return std::nullopt;
    return format("{0} in {1} {2}", found->entry->name, root->location.text(), found->reason);
  }
};

/// A class as the JVM knows it: a name and a defining loader (JVMS 5.3). Two are the same only if they are one object.
/// What resolving a reference to it reads lies in its first cache line.
struct alignas(64) Class {
  Name name;
  LoaderId loader = 0;
  enum class State : uint8_t { Located, Publishing, Defined };
  mutable std::atomic<State> state = State::Located;
  bool jdk = false;  ///< Part of the JDK, or assumed: its code is not analyzed.
  bool winsInItsLoader = false;
  mutable bool hidesConstants = false;  ///< A copy that it hides has some. Set before linking.

  /// What deriving the class finds (JVMS 5.3.5). Set once Loaders::load has returned it.
  struct Definition {
    MemberTable methods;           ///< The model's, as are `access` and the first four flags.
    const Fault* fault = nullptr;  ///< Why it cannot be defined; possibly a supertype's reason.
    const Class* superclass = nullptr;
    uint32_t depth = 0;  ///< How many superclasses it has.
    Access access;
    bool hasInitializer : 1 = false;
    bool hasAbstractMethod : 1 = false;
    bool hasConstant : 1 = false;
    bool isSealed : 1 = false;
    bool inheritsConstant : 1 = false;       ///< From a supertype outside the JDK.
    bool inheritsAcrossLoaders : 1 = false;  ///< Some supertype outside the JDK is another loader's.
    bool opaque : 1 = false;  ///< It or a supertype is assumed, so it may have any member and any supertype.
    const ClassModel* model = nullptr;
    KeyFilter finalMethods;  ///< Its superclasses' too.
    const Class* const* interfaces = nullptr;
    const Class* const* allInterfaces = nullptr;
    uint32_t interfaceCount = 0;
    uint32_t allInterfaceCount = 0;
  };
  mutable Definition definition;

  uint32_t id = 0;  ///< Small and unique. For tables only: it may differ from run to run.
  /// Null for a class that a container is assumed to provide.
  const ClassSource* source = nullptr;
  /// Null also for a class of the run-time image.
  const PathElement* element = nullptr;

  [[nodiscard]] const ClassModel& model() const { return *definition.model; }
  [[nodiscard]] const Fault* fault() const { return definition.fault; }
  [[nodiscard]] const Class* superclass() const { return definition.superclass; }
  [[nodiscard]] ArrayRef<const Class*> interfaces() const { return {definition.interfaces, definition.interfaceCount}; }
  /// Every superinterface, direct or not, its superclasses' too. An interface comes before those that it extends.
  [[nodiscard]] ArrayRef<const Class*> allInterfaces() const {
    return {definition.allInterfaces, definition.allInterfaceCount};
  }
  [[nodiscard]] const MemberTable& methods() const { return definition.methods; }
  [[nodiscard]] const MemberTable& fields() const { return definition.model->fields; }
  [[nodiscard]] Access access() const { return definition.access; }
  [[nodiscard]] bool isInterface() const { return access().isInterface(); }
  [[nodiscard]] bool hasInitializer() const { return definition.hasInitializer; }
  [[nodiscard]] bool isOpaque() const { return definition.opaque; }
  [[nodiscard]] bool isAssumed() const { return jdk && source == nullptr; }
  [[nodiscard]] const JdkPackage* jdkPackage() const { return source != nullptr ? source->package : nullptr; }

  /// JVMS 5.3: a run-time package is a package name and a defining loader.
  [[nodiscard]] bool sharesPackageWith(const Class& other) const {
    return loader == other.loader && name.package() == other.name.package();
  }

  [[nodiscard]] bool isSubclassOf(const Class& other) const {
    const Class* ancestor = this;
    while (ancestor->definition.depth > other.definition.depth) ancestor = ancestor->superclass();
    return ancestor == &other;
  }

  [[nodiscard]] bool isSubtypeOf(const Class& other) const {
    if (this == &other) return true;
    return other.isInterface() ? llvm::is_contained(allInterfaces(), &other) : isSubclassOf(other);
  }

  /// Itself, its superclasses, then its interfaces.
  template <typename Visit>
  void forEachSupertype(Visit&& visit) const {
    for (const Class* ancestor = this; ancestor != nullptr; ancestor = ancestor->superclass()) visit(*ancestor);
    for (const Class* interface : allInterfaces()) visit(*interface);
  }

  /// The supertype that it has instead of `wanted`: another loader's class of that name. Or null.
  [[nodiscard]] const Class* supertypeInsteadOf(const Class& wanted) const {
    const Class* found = nullptr;
    if (fault() != nullptr || isSubtypeOf(wanted)) return found;
    forEachSupertype([&](const Class& supertype) {
      if (found == nullptr && supertype.name == wanted.name) found = &supertype;
    });
    return found;
  }
};

static_assert(sizeof(void*) < 8 || sizeof(Class) == 128);

/// An order that is the same in every run.
inline bool comesBefore(const Class* a, const Class* b) {
  return a->name != b->name ? a->name < b->name : a->loader < b->loader;
}

/// A field or method of a defined class.
struct Member {
  const Class* owner = nullptr;
  uint32_t index = 0;  ///< Among the owner's fields, or its methods.
  Access access;

  static Member method(const Class& owner, unsigned index) { return {&owner, index, owner.methods().access(index)}; }
  static Member field(const Class& owner, unsigned index) { return {&owner, index, owner.fields().access(index)}; }

  explicit operator bool() const { return owner != nullptr; }
  bool operator==(const Member& other) const { return owner == other.owner && index == other.index; }
};

/// An instruction, or without a method, the declaration of a class.
struct Place {
  static constexpr uint32_t kDeclaration = 0xFFFF;

  const Class* owner = nullptr;
  uint32_t method = kDeclaration;
  uint32_t pc = 0;

  [[nodiscard]] bool isCode() const { return method != kDeclaration; }
  bool operator==(const Place&) const = default;
};

}  // namespace classlint
