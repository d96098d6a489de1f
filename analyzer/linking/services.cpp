#include "analyzer/linking/services.h"

#include <llvm/ADT/DenseSet.h>

#include "analyzer/input/java_text.h"

namespace classlint {
namespace {

constexpr llvm::StringLiteral kServicesFolder = "META-INF/services/";

Provider examine(const Class& service, Name name, const Class* type, const PathElement* listing, JvmError error) {
  Provider provider{.type = type};
  const auto fail = [&](FaultKind kind) {
    provider.fault = Fault{.kind = kind,
                           .error = error,
                           .type = service.name,
                           .target = &service,
                           .other = type,
                           .member = name.text(),
                           .listing = listing};
    return provider;
  };
  if (type == nullptr) return fail(FaultKind::ProviderAbsent);
  if (type->fault() != nullptr || type->jdk) return provider;
  if (!type->isSubtypeOf(service) && !type->isOpaque()) return fail(FaultKind::ProviderNotSubtype);
  provider.constructor = declaredMethod(*type, memberKey("<init>", "()V"));
  if (!provider.constructor.access.isPublic() || !type->access().isPublic() || type->access().isAbstract()) {
    return fail(FaultKind::ProviderNotConstructible);
  }
  return provider;
}

}  // namespace

void forEachServiceFile(const Loaders& loaders, llvm::function_ref<void(const PathElement&, Name service)> visit) {
  for (const PathElement& element : loaders.elements()) {
    if (element.root->partOfJdk) continue;
    for (const Entry* entry : element.index->resources) {
      if (StringRef name = entry->name; name.consume_front(kServicesFolder))
        visit(element, loaders.intern(slashed(name)));
    }
  }
}

std::vector<Provider> findProviders(const Class& service, LoaderId loader, Resolver& resolver, JvmError error) {
  const Loaders& loaders = resolver.loaders();
  std::vector<Provider> providers;
  llvm::SmallDenseSet<Name, 8> seen;
  for (const auto [element, entry] : loaders.resources(loader, kServicesFolder.str() + service.name.dotted())) {
    if (element->root->partOfJdk) continue;
    const std::string text = element->archive().content(*entry);
    for (const StringRef listed : parseServiceFile(text)) {
      const Name name = loaders.intern(slashed(listed));
      if (seen.insert(name).second)
        providers.push_back(examine(service, name, resolver.load(loader, name), element, error));
    }
  }
  return providers;
}

JvmError errorOfJdkLookup(const Class& service) {
  for (auto index = static_cast<size_t>(JvmError::ParserFactory); index < kJvmErrorClasses.size(); ++index) {
    if (StringRef(kJvmErrorClasses[index]).rsplit('/').first == service.name.package().text())
      return static_cast<JvmError>(index);
  }
  return JvmError::ServiceConfiguration;
}

bool choosesFactory(StringRef property, const Class& service) {
  const JvmError error = errorOfJdkLookup(service);
  const auto [name, language] = property.split(':');
  const bool takesLanguage = error == JvmError::SchemaFactory || error == JvmError::XPathFactory;
  return error != JvmError::ServiceConfiguration && name == service.name.dotted() && language.empty() != takesLanguage;
}

std::optional<Provider> findChosenFactory(const Class& service, LoaderId loader, Resolver& resolver) {
  const Loaders& loaders = resolver.loaders();
  for (const auto& [property, value] : loaders.deployment().jvm.properties) {
    if (!choosesFactory(property, service)) continue;
    const Name name = loaders.intern(slashed(value));
    const Provider chosen = examine(service, name, resolver.load(loader, name), nullptr, errorOfJdkLookup(service));
    // The factories for a language go on to the other ways of finding one.
    return chosen.fault && property != service.name.dotted() ? std::nullopt : std::optional(chosen);
  }
  return std::nullopt;
}

}  // namespace classlint
