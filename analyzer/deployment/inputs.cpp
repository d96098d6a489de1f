#include "analyzer/deployment/inputs.h"

#include "analyzer/deployment/class_path.h"
#include "analyzer/deployment/entry_points.h"
#include "analyzer/deployment/text.h"
#include "model/wording.h"

namespace classlint {
namespace {

bool isWar(const VirtualFile& input) {
  const VirtualFile webInf = input / "WEB-INF";
  if (!webInf.isFolder()) return input.hasSuffix(".war") && input.archive() != nullptr && !holdsClasses(input);
  // A library may carry a web.xml for its own console.
  return (webInf / "classes").isFolder() || (webInf / "lib").isFolder() || input.hasSuffix(".war") ||
         !holdsClasses(input);
}

bool isEar(const VirtualFile& input) {
  if ((input / "META-INF/application.xml").isFile()) return true;
  if (input.hasSuffix(".ear")) return input.archive() != nullptr;
  return input.isFile() && !input.sortedChildren(".war").empty() && !holdsClasses(input);
}

std::vector<VirtualFile> jarsBelow(const VirtualFile& place) {
  std::vector<VirtualFile> files = place.descendants();
  llvm::erase_if(files, [](const VirtualFile& file) { return !file.hasSuffix(".jar"); });
  return files;
}

}  // namespace

std::vector<VirtualFile> applicationsIn(const VirtualFile& folder) {
  std::vector<VirtualFile> found;
  const std::vector<VirtualFile> jars = expandWildcard(folder);
  if (jars.size() == 1 && recognize(jars.front()) == InputKind::BootJar) found = jars;
  for (const VirtualFile& child : folder.sortedChildren()) {
    // A server unpacks a WAR beside itself.
    const bool exploded =
        child.isFolder() && (child / "WEB-INF").isFolder() && !(folder / (child.name() + ".war")).exists();
    if (exploded || child.hasSuffix(".war .ear")) found.push_back(child);
  }
  return found;
}

bool isBootJar(const VirtualFile& jar) {
  return !jar.manifestAttribute("Start-Class").empty() && jar.isFile() && recognize(jar) == InputKind::BootJar;
}

InputKind recognize(const VirtualFile& input) {
  const bool starts = !input.manifestAttribute("Start-Class").empty();
  if ((input / "BOOT-INF").isFolder() && (starts || (input / "BOOT-INF/lib").isFolder())) return InputKind::BootJar;
  if (isWar(input)) return starts ? InputKind::BootWar : InputKind::War;
  return isEar(input) ? InputKind::Ear : InputKind::Plain;
}

std::vector<VirtualFile> expandApplicationFolders(ArrayRef<VirtualFile> inputs) {
  std::vector<VirtualFile> expanded;
  for (const VirtualFile& input : inputs) {
    const bool plainFolder = input.isFolder() && recognize(input) == InputKind::Plain;
    std::vector<VirtualFile> found = plainFolder ? applicationsIn(input) : std::vector<VirtualFile>();
    // A class folder may hold a WAR as a resource.
    const auto ownClass = [&](const VirtualFile& file) {
      return file.hasSuffix(".class") && !StringRef(replaced(file.text(), '\\', '/')).contains("/WEB-INF/");
    };
    const bool ownJars = found.empty() || (!expandWildcard(input).empty() && !found.front().hasSuffix(".jar"));
    if (ownJars || llvm::any_of(input.descendants(), ownClass)) expanded.push_back(input);
    llvm::append_range(expanded, found);
  }
  return expanded;
}

std::vector<VirtualFile> jarsOf(const VirtualFile& input) {
  if (input.name() == "*" && !input.exists()) return expandWildcard(input.parent());
  if (!input.isFolder() || holdsClasses(input)) return {};
  const std::vector<VirtualFile> jars = expandWildcard(input);
  return jars.empty() ? jarsBelow(input) : jars;
}

void addPlainInput(const VirtualFile& input, LoaderId loader, Plan& plan) {
  LoaderPlan& target = plan.loaders[loader];
  if (input.name() == "*" && !input.exists()) return target.addWildcard(input.parent());
  // As a wildcard, an absent folder is an error. It may have been meant to hold jars.
  if (!input.exists() && !hasArchiveName(input)) return target.addWildcard(input);
  if (!input.isFolder() && !input.hasSuffix(".zip")) return target.add(input);

  const bool classes = holdsClasses(input);
  const bool jars = input.isFolder() && !expandWildcard(input).empty();
  std::vector<VirtualFile> deeper;
  if (!classes) deeper = jarsBelow(input);
  llvm::erase_if(deeper, [&](const VirtualFile& file) { return jars && file.parent().location() == input.location(); });
  if (classes || (!jars && deeper.empty())) target.add(input);
  if (!jars) return target.addUnordered(deeper);
  target.addWildcard(input);
  // The applications directly in the folder are inputs of their own.
  const auto isLeftOut = [&](const VirtualFile& file) {
    return file.hasSuffix(file.parent().location() == input.location() ? ".zip" : ".zip .war .ear");
  };
  const size_t leftOut = deeper.size() + (classes ? 0 : llvm::count_if(input.descendants(), isLeftOut));
  if (leftOut != 0) {
    plan.assumptions.push_back(format("As for java, the path has only the jars directly in {0}, and leaves out {1}.",
                                      input.name(), counted(leftOut, "other archive")));
  }
}

}  // namespace classlint
