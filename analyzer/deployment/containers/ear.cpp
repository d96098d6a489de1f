#include "analyzer/deployment/containers/ear.h"

#include "analyzer/deployment/containers/descriptors.h"

namespace classlint {
namespace {

/// An annotation's descriptor stands in the constant pool of a class that has it.
bool hasEnterpriseBeans(const Archive& jar) {
  if (jar.find("META-INF/ejb-jar.xml") != nullptr) return true;
  ReadBuffer buffer;
  return llvm::any_of(jar.entries(), [&](const Entry& entry) {
    if (!endsWith(entry.name, ".class")) return false;
    auto content = jar.read(entry, buffer);
    if (!content) {
      // Taken as a module, so that the scan reports it.
      llvm::consumeError(content.takeError());
      return true;
    }
    const StringRef marks[] = {"/ejb/Stateless;", "/ejb/Stateful;", "/ejb/Singleton;", "/ejb/MessageDriven;"};
    return llvm::any_of(marks, [&](StringRef mark) { return content->contains(mark); });
  });
}

void findParts(const VirtualFile& ear, EarLayout& layout) {
  for (const VirtualFile& child : ear.sortedChildren()) {
    EarLayout::Part part{.place = child, .name = child.name(), .isWar = child.hasSuffix(".war")};
    part.isPrivate = part.isWar;
    if (child.hasSuffix(".jar")) {
      const Archive* jar = child.archive();
      part.isPrivate = jar != nullptr && !hasEnterpriseBeans(*jar);
      const bool client =
          !child.manifestAttribute("Main-Class").empty() || (child / "META-INF/application-client.xml").isFile();
      if (part.isPrivate && !client) continue;
    } else if (!part.isWar && !child.hasSuffix(".rar .sar")) {
      continue;
    }
    layout.parts.push_back(std::move(part));
  }
}

}  // namespace

Expected<EarLayout> readEar(ArchiveStore& archives, const VirtualFile& ear) {
  auto descriptor = XmlFile::read(ear / "META-INF/application.xml");
  if (!descriptor) return descriptor.takeError();
  const pugi::xml_node application = descriptor->root();
  EarLayout layout;
  const std::vector<std::string> named = textsAt(application, "library-directory");
  if (const StringRef folder = named.empty() ? "lib" : StringRef(named.front()).ltrim('/'); !folder.empty()) {
    layout.libraries = (ear / folder).children();
    llvm::erase_if(layout.libraries, [](const VirtualFile& jar) { return !jar.hasSuffix(".jar"); });
    archives.prefetch(locationsOf(layout.libraries));
  }
  if (application.empty()) findParts(ear, layout);
  for (const pugi::xml_node module : elementsAt(application, "module/*")) {
    const StringRef kind = localName(module);
    if (kind == "alt-dd") continue;
    const std::vector<std::string> uri = textsAt(module, "web-uri");
    const std::string name = StringRef(uri.empty() ? textOf(module) : uri.front()).ltrim('/').str();
    layout.parts.push_back({ear / name, name, kind == "web", kind == "web" || kind == "java"});
  }
  return layout;
}

}  // namespace classlint
