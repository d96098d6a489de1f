#include "analyzer/linking/services.h"
#include "rules/support/faults.h"

namespace classlint::rules {
namespace {

constexpr llvm::StringLiteral kManual = R"(
`ServiceLoader` throws `ServiceConfigurationError` when a file in `META-INF/services` names a class that is absent, is
not a subtype of the service, or has no public constructor without parameters. It is an error when code that runs loads
the service. A provider of a service that is itself absent is not reported.

The JDK's XML factories throw errors of their own, and a system property of the service's name takes the file's place.

**Example.** A plugin brings its own Jackson, and finds the host's modules through the context loader. They extend the
host's `Module`, so they are "not a subtype".

**Remedy.** Ship the provider with the file that names it, in the loader that has the service. When shading relocates
classes, let it rewrite the service files too.
)";

/// The files that no reachable code is known to read, as each one's own loader would read it.
void addUnreached(const Audit& audit, std::vector<Analysis::Incident>& incidents) {
  Resolver resolver(audit.loaders);
  llvm::DenseSet<std::pair<const Class*, LoaderId>> seen;
  forEachServiceFile(audit.loaders, [&](const PathElement& element, Name name) {
    const Class* service = resolver.load(element.loader, name);
    if (service == nullptr || service->fault() != nullptr || service->isAssumed() ||
        !seen.insert({service, element.loader}).second || findChosenFactory(*service, element.loader, resolver))
      return;
    for (const Provider& provider : findProviders(*service, element.loader, resolver, errorOfJdkLookup(*service))) {
      // Some libraries read such files with rules of their own, for other formats, constructors or types.
      if (!provider.fault || provider.fault->kind == FaultKind::ProviderNotConstructible ||
          provider.fault->member.find_first_of("=: ,") != StringRef::npos)
        continue;
      if (provider.type == nullptr || provider.type->supertypeInsteadOf(*service) != nullptr)
        incidents.push_back({{*provider.fault, Occurrence::When::Executing, {}}});
    }
  });
}

std::string problemOf(StringRef provider, FaultKind kind) {
  if (provider.find_first_of(" \t") != StringRef::npos)
    return format("Illegal configuration-file syntax in the line '{0}'", provider);
  if (startsWith(provider, "\xEF\xBB\xBF"))
    return "Illegal provider-class name, since the file starts with a byte-order mark";
  return format("Provider {0} {1}", provider,
                kind == FaultKind::ProviderAbsent       ? "not found"
                : kind == FaultKind::ProviderNotSubtype ? "not a subtype"
                                                        : "could not be instantiated");
}

void check(Audit& audit) {
  std::vector<Analysis::Incident> incidents = incidentsOf(
      audit, {FaultKind::ProviderAbsent, FaultKind::ProviderNotSubtype, FaultKind::ProviderNotConstructible});
  addUnreached(audit, incidents);
  const Catalog& catalog = audit.catalog;
  reportIncidents(audit, incidents, [&](const Fault& fault, Finding& finding) {
    const std::string provider = dotted(fault.member);
    finding.subject = {.className = fault.type.dotted(), .member = provider};
    finding.message = format("{0}: {1}", fault.type.dotted(), problemOf(provider, fault.kind));
    if (fault.listing == nullptr) {
      finding.cause = format("the option -D{0} names a factory that cannot be used", fault.type.dotted());
      return;
    }
    finding.cause = format("{0} lists service providers that cannot be used", catalog.nameOf(*fault.listing));
    finding.copies = {catalog.copyOf(*fault.listing)};
    const Class* theirs = fault.other != nullptr ? fault.other->supertypeInsteadOf(*fault.target) : nullptr;
    if (theirs == nullptr) return;
    // Even where the error is caught, the provider is lost.
    finding.severity = Severity::Warning;
    finding.copies = {catalog.copyOf(*fault.target), catalog.copyOf(*theirs)};
    finding.cause = format("{0} in {1} finds the providers of {2}, which are made for {3} in {4}",
                           finding.copies[0].archive, finding.copies[0].loader, catalog.nameOf(*fault.listing),
                           finding.copies[1].archive, finding.copies[1].loader);
  });
}

}  // namespace

Rule brokenService() {
  return {.name = "broken-service",
          .family = "Loaders",
          .summary = "ServiceLoader finds a provider that it cannot use",
          .advice = "ship each provider with the file that names it, in the loader that has the service",
          .manual = kManual,
          .check = check};
}

}  // namespace classlint::rules
