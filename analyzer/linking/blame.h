#pragma once

#include "analyzer/loading/shadowing.h"

namespace classlint {

/// Which part of the deployment a fault is down to.
struct Blame {
  enum class Kind : uint8_t {
    HiddenCopy,     ///< `winner` hides `hidden`, which would do.
    Skew,           ///< `provider` has the library, in a version that does not do. Null means the JDK.
    Invisible,      ///< `hidden` would do, but is in a loader that the user cannot see.
    AbsentLibrary,  ///< Nothing has `library`.
    Deliberate,     ///< `provider` was built that way: trimmed, or in a language that lets a class leave methods out.
    Superseded,     ///< The user is nested in a class that a multi-release jar has replaced, and may be left over.
    ShippedAsData,  ///< The user's archive has the class file under another suffix, to define it at run time.
  };
  Kind kind = Kind::Skew;
  const PathElement* provider = nullptr;
  const Class* winner = nullptr;
  const Class* hidden = nullptr;
  Name library;  ///< The shortest prefix of the package that nothing has.
};

class Blamer {
 public:
  /// `absent` are the classes that anything on the path needs and cannot find.
  Blamer(const Loaders& loaders, const Shadowing& shadowing, const llvm::DenseSet<Name>& absent);

  /// For a fault of loading, resolution, verification or selection.
  [[nodiscard]] Blame blame(const Fault& fault) const;

 private:
  [[nodiscard]] Blame blameAbsence(Name name, const Class& user) const;
  [[nodiscard]] bool hasLibrary(const PathElement& holder, Name package) const;
  [[nodiscard]] bool usesPackage(const PathElement& user, Name package) const;
  [[nodiscard]] bool isTrimmed(const PathElement& archive) const;
  [[nodiscard]] bool isLeftOutOnPurpose(const Fault& fault) const;
  [[nodiscard]] bool isSuperseded(const Class& user) const;
  [[nodiscard]] bool isShippedAsData(Name name, const Class& user) const;
  [[nodiscard]] bool isJdkPackage(Name package) const;
  /// A copy of `winner` that the user's loader could see, and of which `mends` holds.
  [[nodiscard]] std::optional<Blame> findHidden(const Class* winner, LoaderId viewer,
                                                llvm::function_ref<bool(const ClassModel&)> mends) const;
  [[nodiscard]] std::optional<Blame> findHiddenMender(const Fault& fault) const;
  [[nodiscard]] bool anyCopyHas(const ClassModel& start, MemberKey key, LoaderId viewer) const;

  const Loaders& loaders_;
  const Shadowing& shadowing_;
  llvm::DenseMap<Name, size_t> absentByPackage_;
  mutable llvm::DenseMap<std::pair<const PathElement*, Name>, bool> packageUses_;
  mutable llvm::DenseMap<const PathElement*, llvm::DenseMap<Name, size_t>> packageSizes_;
};

}  // namespace classlint
