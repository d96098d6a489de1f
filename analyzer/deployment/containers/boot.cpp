// Spring Boot's launchers: the outer archive on the JVM's class path, and below it one parent-first loader.
#include "analyzer/deployment/containers/container.h"
#include "analyzer/deployment/containers/spring_factories.h"
#include "analyzer/deployment/inputs.h"
#include "analyzer/deployment/text.h"

namespace classlint {
namespace {

/// The jars that the index lists. They come last, in its order.
Expected<std::vector<VirtualFile>> readIndex(const VirtualFile& archive, const std::string& top) {
  const std::string named = archive.manifestAttribute("Spring-Boot-Classpath-Index");
  const VirtualFile index = archive / (named.empty() ? top + "/classpath.idx" : named);
  std::vector<VirtualFile> jars;
  if (!index.isFile()) return jars;
  auto text = index.readText();
  if (!text) return text.takeError();
  SmallVector<StringRef, 64> lines;
  StringRef(*text).split(lines, '\n');
  for (size_t at = 0; at < lines.size(); ++at) {
    StringRef line = lines[at].trim();
    if (line.empty()) continue;
    if (!line.consume_front("- \"") || !line.consume_back("\"")) {
      return failure("{0}:{1}: malformed index: expected a line like - \"{2}/lib/a.jar\"", index.text(), at + 1, top);
    }
    jars.push_back(archive / line);
  }
  return jars;
}

/// The classes folder and the libraries, in the order of the archive's entries.
std::vector<VirtualFile> nestedPath(const VirtualFile& archive, const std::string& top) {
  std::vector<VirtualFile> path;
  const Archive* outer = archive.archive();
  if (outer == nullptr) return path;
  const std::string classes = top + "/classes/";
  bool hasClasses = false;
  for (const Entry& entry : outer->entries()) {
    if (startsWith(entry.name, classes)) {
      if (!std::exchange(hasClasses, true)) path.push_back(archive / classes);
    } else if (startsWith(entry.name, top + "/lib/") || startsWith(entry.name, "WEB-INF/lib-provided/")) {
      path.push_back(archive / entry.name);
    }
  }
  return path;
}

void addEntries(Plan& plan, LoaderId loader, const VirtualFile& archive, const VirtualFile& classes) {
  if (const std::string start = archive.manifestAttribute("Start-Class"); !start.empty()) {
    plan.entries.push_back({.loader = loader,
                            .contextLoader = loader,
                            .main = start,
                            .origin = format("the Start-Class of {0}", archive.name())});
  }
  if (!classes.isFolder()) return;
  plan.entries.push_back({.loader = loader,
                          .contextLoader = loader,
                          .archives = {classes.location()},
                          .origin = format("the classes of {0}", archive.name())});
}

/// The launcher reads a nested jar in place. One that a repacking has compressed stops it, or is passed over.
Error checkStored(const VirtualFile& archive) {
  const std::string launcher = archive.manifestAttribute("Main-Class");
  if (!startsWith(launcher, kBootLaunchers) || !(archive / (replaced(launcher, '.', '/') + ".class")).isFile())
    return Error::success();
  for (const Entry& entry : archive.archive()->entries()) {
    if (startsWith(entry.name, "BOOT-INF/lib/") && endsWith(entry.name, ".jar") &&
        !archive.archive()->deflated(entry).empty()) {
      return failure("{0} does not start: {1} is compressed, and Spring Boot reads only stored jars", archive.text(),
                     entry.name);
    }
  }
  return Error::success();
}

}  // namespace

Error layOutBootApplication(const ContainerSetup& setup, const VirtualFile& archive) {
  Plan& plan = setup.plan;
  const std::string top = recognize(archive) == InputKind::BootJar ? "BOOT-INF" : "WEB-INF";
  if (Error error = checkStored(archive)) return error;
  // Several applications do not share a JVM.
  const LoaderId system = setup.inputs.size() == 1 ? kAppLoader : plan.addLoader(archive.name() + ":jvm", kAppLoader);
  plan.loaders[system].add(archive);

  const LoaderId id = plan.addLoader(archive.name(), system);
  LoaderPlan& loader = plan.loaders[id];
  std::vector<VirtualFile> path = nestedPath(archive, top);
  setup.archives.prefetch(locationsOf(path));
  loader.followsClassPath = archive.isFolder();
  if (archive.isFolder()) {
    auto indexed = readIndex(archive, top);
    if (!indexed) return indexed.takeError();
    const std::vector<Location> listed = locationsOf(*indexed);
    llvm::erase_if(path, [&](const VirtualFile& root) { return llvm::is_contained(listed, root.location()); });
    llvm::append_range(path, *indexed);
  }
  // The launcher takes any file, and the JVM passes over those that are no archives.
  llvm::erase_if(path, [](const VirtualFile& root) { return !root.hasSuffix(".jar") && root.archive() == nullptr; });
  loader.addEach(path);
  if (endsWith(archive.manifestAttribute("Main-Class"), ".PropertiesLauncher")) {
    plan.assumptions.push_back(format("{0} is taken to be launched without a loader.path.", archive.name()));
  }
  addEntries(plan, id, archive, archive / (top + "/classes"));
  return addSpringFactories(plan, id, path);
}

}  // namespace classlint
