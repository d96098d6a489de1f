#pragma once

#include "analyzer/linking/link_check.h"
#include "analyzer/linking/resolver.h"

namespace classlint {

/// The demand that two loaders take a name to the same class (JVMS 5.3.4).
struct Constraint {
  enum class Form : uint8_t { Method, Field, Vtable, Itable };

  Name type;
  Form form = Form::Method;
  /// The instruction that resolves the member, or the declaration of the class whose linking builds the table.
  Place place;
  /// The class on the near side: the one that refers, or that holds the overriding or implementing method.
  const Class* user = nullptr;
  Member declared;             ///< The member whose descriptor names the type. Its owner's loader is the far side.
  bool forcesLoading = false;  ///< A method handle loads the type on the near side at once.
};

/// The constraints on names that two loaders take to different classes; no other can fail. In path order.
std::vector<Constraint> findConstraints(const Loaders& loaders, const Shadowing& shadowing, const Linkage& linkage);

}  // namespace classlint
