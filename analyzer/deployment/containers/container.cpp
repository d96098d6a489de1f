#include "analyzer/deployment/containers/container.h"

#include "analyzer/deployment/inputs.h"
#include "analyzer/deployment/steps.h"
#include "analyzer/deployment/text.h"
#include "model/wording.h"

namespace classlint {
namespace {

const Container kContainers[] = {
#define CONTAINER(name, function, settings) {name, function, settings},
#include "analyzer/deployment/containers/containers.def"
#undef CONTAINER
};

bool hasBackslashes(const VirtualFile& war) {
  const Archive* archive = war.hasSuffix(".war") ? war.archive() : nullptr;
  return archive != nullptr &&
         llvm::any_of(archive->entries(), [](const Entry& entry) { return startsWith(entry.name, "WEB-INF\\"); });
}

/// A build's output has Boot jars beside others, such as the same classes again, that are no part of them. So where
/// that folder is the only input, the Boot jars take its place, and the others get a loader of their own.
void separateBootJars(ContainerSetup& setup) {
  if (setup.hasOtherCode || setup.inputs.size() != 1 || recognize(setup.inputs.front()) != InputKind::Plain) return;
  const VirtualFile folder = setup.inputs.front();
  std::vector<VirtualFile> jars = jarsOf(folder);
  setup.archives.prefetch(locationsOf(jars));
  if (llvm::none_of(jars, isBootJar)) return;
  setup.inputs.clear();
  llvm::copy_if(jars, std::back_inserter(setup.inputs), isBootJar);
  llvm::sort(setup.inputs, [](const VirtualFile& a, const VirtualFile& b) { return a.location() < b.location(); });
  llvm::copy_if(applicationsIn(folder), std::back_inserter(setup.inputs), std::not_fn(isBootJar));
  llvm::erase_if(jars, isBootJar);
  if (!jars.empty()) setup.plan.loaders[setup.plan.addLoader("other-jars", kPlatformLoader)].addUnordered(jars);
}

Error layOutByContent(ContainerSetup setup) {
  if (!setup.settings.empty()) return failure("[container-settings] needs a container");
  separateBootJars(setup);
  setup.inputs = expandApplicationFolders(setup.inputs);
  const std::vector<VirtualFile> inputs = setup.inputs;
  std::vector<VirtualFile> ears;
  for (const VirtualFile& input : inputs) {
    const InputKind kind = recognize(input);
    if (kind == InputKind::Plain && hasBackslashes(input)) {
      return failure("{0} has backslashes in the names of its entries, so no container finds its WEB-INF",
                     input.text());
    }
    if (kind == InputKind::Plain) {
      addPlainInput(input, kAppLoader, setup.plan);
    } else if (kind == InputKind::Ear) {
      ears.push_back(input);
    } else if (Error error =
                   (kind == InputKind::War ? layOutServletApplication : layOutBootApplication)(setup, input)) {
      return error;
    }
  }
  if (ears.empty()) return Error::success();
  setup.plan.assumptions.emplace_back("Jakarta EE leaves an EAR's loaders to the server, so WildFly's are taken.");
  setup.inputs = ears;
  return layOutWildFly(setup);
}

}  // namespace

std::optional<std::string> ContainerSetup::setting(const std::string& name) const {
  const auto found = settings.find(name);
  return found == settings.end() ? std::nullopt : std::optional(found->second);
}

StringRef ContainerSetup::folderOf(const std::string& name) const {
  const auto found = settingFolders.find(name);
  return found == settingFolders.end() ? StringRef() : found->second;
}

void addExports(Plan& plan, StringRef packages) {
  std::vector<std::string>& exports = plan.jvm.options.addExports;
  for (const std::string& package : splitList(packages, " ")) {
    if (!llvm::is_contained(exports, package)) exports.push_back(package);
  }
}

Expected<const Container&> findContainer(StringRef name) {
  std::vector<std::string> known;
  for (const Container& container : kContainers) {
    if (container.name.equals_insensitive(name)) return container;
    known.push_back(container.name.str());
  }
  return failure("unknown container '{0}'{1}", name, nearestOrAll(name, known));
}

Error layOut(StringRef name, ContainerSetup setup) {
  if (name.empty()) return layOutByContent(std::move(setup));
  auto container = findContainer(name);
  if (!container) return container.takeError();
  const std::vector<std::string> known = splitList(container->settings, " ");
  for (const auto& [key, value] : setup.settings) {
    if (llvm::is_contained(known, key)) continue;
    return failure("{0} has no setting '{1}'{2}", container->name, key, nearestOrAll(key, known));
  }
  setup.settings.insert(setup.plan.jvm.options.properties.begin(), setup.plan.jvm.options.properties.end());
  if (setup.home && !setup.home->isFolder()) return wrongHome(*setup.home, container->name, "a folder");
  return container->layOut(setup);
}

Error wrongHome(const VirtualFile& home, StringRef container, StringRef expected) {
  return failure("{0} is not a {1} home: expected {2}", home.text(), container, expected);
}

LoaderId addAssumedContainer(Plan& plan, StringRef name, NameFilter provided) {
  const LoaderId id = plan.addLoader(name, kAppLoader);
  assumeLast(plan, id, id, std::move(provided));
  return id;
}

void assumeLast(Plan& plan, LoaderId loader, LoaderId container, NameFilter provided) {
  plan.loaders[loader].classSteps.push_back(
      assume(container, "assumed to come with the container", {std::move(provided)}));
}

void addJobEntry(Plan& plan, LoaderId loader, const VirtualFile& job, StringRef main) {
  EntryPoint entry{.loader = loader, .contextLoader = loader};
  if (!main.empty() && (job / (replaced(main, '.', '/') + ".class")).isFile()) {
    entry.main = main.str();
    entry.origin = format("the main class of {0}", job.name());
  } else {
    entry.archives = {job.location()};
    entry.origin = "the job's own classes";
  }
  plan.entries.push_back(std::move(entry));
}

}  // namespace classlint
