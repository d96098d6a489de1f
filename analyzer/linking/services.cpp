#include "analyzer/linking/services.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringExtras.h>

namespace classlint {
namespace {

constexpr llvm::StringLiteral kServicesFolder = "META-INF/services/";

Provider examine(const Class& service, Name name, const Class* type, const PathElement& listing) {
  Provider provider{.type = type};
  const auto fail = [&](FaultKind kind) {
    provider.fault = Fault{.kind = kind,
                           .error = JvmError::ServiceConfiguration,
                           .type = service.name,
                           .target = &service,
                           .other = type,
                           .member = name.text(),
                           .listing = &listing};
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

std::vector<Provider> findProviders(const Class& service, LoaderId loader, Resolver& resolver) {
  const Loaders& loaders = resolver.loaders();
  std::vector<Provider> providers;
  llvm::SmallDenseSet<Name, 8> seen;
  for (const auto [element, entry] : loaders.resources(loader, kServicesFolder.str() + service.name.dotted())) {
    if (element->root->partOfJdk) continue;
    const std::string text = element->archive().content(*entry);
    SmallVector<StringRef, 8> lines;
    llvm::SplitString(text, lines, "\r\n");
    for (const StringRef line : lines) {
      const StringRef listed = line.split('#').first.trim();
      if (listed.empty()) continue;
      const Name name = loaders.intern(slashed(listed));
      if (seen.insert(name).second) providers.push_back(examine(service, name, resolver.load(loader, name), *element));
    }
  }
  return providers;
}

}  // namespace classlint
