#include "analyzer/deployment/inputs.h"

#include "analyzer/deployment/class_path.h"
#include "analyzer/deployment/entry_points.h"
#include "analyzer/deployment/steps.h"
#include "model/wording.h"

namespace classlint {
namespace {

bool isWar(const Place& input) {
  const Place webInf = input / "WEB-INF";
  if (!webInf.isFolder()) return input.hasSuffix(".war") && input.archive() != nullptr && !holdsClasses(input);
  // A library may carry a web.xml for its own console.
  return (webInf / "classes").isFolder() || (webInf / "lib").isFolder() || input.hasSuffix(".war") ||
         !holdsClasses(input);
}

bool isEar(const Place& input) {
  if ((input / "META-INF/application.xml").isFile()) return true;
  if (input.hasSuffix(".ear")) return input.archive() != nullptr;
  return input.isFile() && !input.sortedChildren(".war").empty() && !holdsClasses(input);
}

}  // namespace

std::vector<Place> applicationsIn(const Place& folder) {
  std::vector<Place> found;
  const std::vector<Place> jars = expandWildcard(folder);
  if (jars.size() == 1 && recognize(jars.front()) == InputKind::BootJar) found = jars;
  for (const Place& child : folder.sortedChildren()) {
    // A server unpacks a WAR beside itself.
    const bool exploded =
        child.isFolder() && (child / "WEB-INF").isFolder() && !(folder / (child.name() + ".war")).exists();
    if (exploded || child.hasSuffix(".war") || child.hasSuffix(".ear")) found.push_back(child);
  }
  return found;
}

InputKind recognize(const Place& input) {
  const bool starts = !input.manifestAttribute("Start-Class").empty();
  if ((input / "BOOT-INF").isFolder() && (starts || (input / "BOOT-INF/lib").isFolder())) return InputKind::BootJar;
  if (isWar(input)) return starts ? InputKind::BootWar : InputKind::War;
  return isEar(input) ? InputKind::Ear : InputKind::Plain;
}

std::vector<Place> expandApplicationFolders(ArrayRef<Place> inputs) {
  std::vector<Place> expanded;
  for (const Place& input : inputs) {
    const bool plainFolder = input.isFolder() && recognize(input) == InputKind::Plain;
    std::vector<Place> found = plainFolder ? applicationsIn(input) : std::vector<Place>();
    // A class folder may hold a WAR as a resource.
    const auto ownClass = [&](const Place& file) {
      return file.hasSuffix(".class") && !StringRef(replaced(file.text(), '\\', '/')).contains("/WEB-INF/");
    };
    const bool ownJars = found.empty() || (!expandWildcard(input).empty() && !found.front().hasSuffix(".jar"));
    if (ownJars || llvm::any_of(input.descendants(), ownClass)) expanded.push_back(input);
    llvm::append_range(expanded, found);
  }
  return expanded;
}

void addPlainInput(const Place& input, LoaderId loader, Plan& plan) {
  LoaderPlan& target = plan.loaders[loader];
  if (input.name() == "*" && !input.exists()) return target.addWildcard(input.parent());
  // As a wildcard, an absent folder is an error. It may have been meant to hold jars.
  if (!input.exists() && !StringRef(input.name()).contains('.')) return target.addWildcard(input);
  if (!input.isFolder()) return target.add(input);

  const bool classes = holdsClasses(input);
  const bool jars = !expandWildcard(input).empty();
  std::vector<Place> deeper;
  if (!classes) deeper = input.descendants();
  llvm::erase_if(deeper, [&](const Place& file) {
    return !file.hasSuffix(".jar") || (jars && file.parent().location() == input.location());
  });
  if (classes || (!jars && deeper.empty())) target.add(input);
  if (!jars) return target.addUnordered(deeper);
  target.addWildcard(input);
  if (!deeper.empty()) {
    plan.assumptions.push_back(format("As for java, the path leaves out {0} in folders below {1}.",
                                      counted(deeper.size(), "jar"), input.name()));
  }
}

}  // namespace classlint
