// What java.util.ServiceLoader finds on a class path.
#pragma once

#include "analyzer/linking/resolver.h"

namespace classlint {

/// Each file that lists providers, outside the JDK and in path order, with the service that it is named after.
void forEachServiceFile(const Loaders& loaders, llvm::function_ref<void(const PathElement&, Name service)> visit);

struct Provider {
  const Class* type = nullptr;
  Member constructor;
  /// Why ServiceLoader throws instead. A provider that cannot be defined has that fault on its class.
  std::optional<Fault> fault;
};

/// The providers of `service` that `loader` lists, in order and each once. Their faults throw `error`.
std::vector<Provider> findProviders(const Class& service, LoaderId loader, Resolver& resolver,
                                    JvmError error = JvmError::ServiceConfiguration);

/// What a failure throws when the JDK looks for the providers, and not the program.
JvmError errorOfJdkLookup(const Class& service);

/// Whether a system property of this name chooses the factory of one of the JDK's services.
bool choosesFactory(StringRef property, const Class& service);

/// The factory that the JVM's options choose, in place of all that are listed.
std::optional<Provider> findChosenFactory(const Class& service, LoaderId loader, Resolver& resolver);

}  // namespace classlint
