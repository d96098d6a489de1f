#include "analyzer/deployment/containers/web_application.h"

#include "analyzer/deployment/containers/descriptors.h"
#include "analyzer/deployment/containers/spring_factories.h"
#include "analyzer/deployment/entry_points.h"
#include "analyzer/deployment/inputs.h"
#include "analyzer/input/maven_metadata.h"

namespace classlint {
namespace {

void addComponents(pugi::xml_node descriptor, std::vector<std::string>& components) {
  for (const StringRef path : {"listener/listener-class", "filter/filter-class", "servlet/servlet-class"}) {
    llvm::append_range(components, textsAt(descriptor, path));
  }
}

/// An absolute ordering without <others/> leaves out the jars that it does not name (Servlet 8.2.2).
bool isLeftOut(pugi::xml_node webXml, pugi::xml_node fragment) {
  if (elementsAt(webXml, "absolute-ordering").empty() || !elementsAt(webXml, "absolute-ordering/others").empty()) {
    return false;
  }
  const std::vector<std::string> name = textsAt(fragment, "name");
  return name.empty() || !llvm::is_contained(textsAt(webXml, "absolute-ordering/name"), name.front());
}

Error addInitializers(const VirtualFile& root, ArrayRef<std::string> servletApis,
                      std::vector<std::string>& components) {
  for (const std::string& api : servletApis) {
    auto providers = readServices(root, api + ".servlet.ServletContainerInitializer");
    if (!providers) return providers.takeError();
    llvm::append_range(components, *providers);
  }
  return Error::success();
}

Error addLibraryComponents(const VirtualFile& jar, pugi::xml_node webXml, ArrayRef<std::string> servletApis,
                           std::vector<std::string>& components) {
  constexpr StringRef kFragment = "META-INF/web-fragment.xml";
  const Archive* archive = jar.archive();
  if (archive == nullptr) return Error::success();
  Expected<XmlFile> fragment = archive->find(kFragment) != nullptr ? XmlFile::read(jar / kFragment) : XmlFile();
  if (!fragment) return fragment.takeError();
  if (isLeftOut(webXml, fragment->root())) return Error::success();
  if (!isTrue(attributeOf(webXml, "metadata-complete"))) addComponents(fragment->root(), components);
  return addInitializers(jar, servletApis, components);
}

/// Maven may put the WAR's own classes in a jar, which then has the WAR's coordinates.
const VirtualFile* findArchivedClasses(const VirtualFile& war, ArrayRef<VirtualFile> jars) {
  const auto builtAs = [](const VirtualFile& file) {
    return file.archive() != nullptr ? readMavenMetadata(*file.archive()).own : std::nullopt;
  };
  const std::optional<Artifact> built = builtAs(war);
  // Without a group, the coordinates are only a guess from the file's name.
  if (!built || built->group.empty()) return nullptr;
  const auto* found = llvm::find_if(jars, [&, wanted = *built](const VirtualFile& jar) {
    const std::optional<Artifact> own = builtAs(jar);
    return own && own->group == wanted.group && own->name == wanted.name;
  });
  return found != jars.end() ? found : nullptr;
}

}  // namespace

std::vector<VirtualFile> webLibraries(ArchiveStore& archives, const VirtualFile& war) {
  std::vector<VirtualFile> jars = (war / "WEB-INF/lib").children();
  llvm::erase_if(jars, [](const VirtualFile& jar) { return !endsWith(jar.name(), ".jar"); });
  archives.prefetch(locationsOf(jars));
  return jars;
}

void addWebPath(ArchiveStore& archives, const VirtualFile& war, LoaderPlan& loader) {
  loader.addIfPresent(war / "WEB-INF/classes");
  loader.addUnordered(webLibraries(archives, war));
}

Error addWebEntries(const ContainerSetup& setup, const VirtualFile& war, LoaderId loader,
                    ArrayRef<std::string> servletApis) {
  auto webXml = XmlFile::read(war / "WEB-INF/web.xml");
  if (!webXml) return webXml.takeError();
  std::vector<std::string> components;
  addComponents(webXml->root(), components);
  const VirtualFile classes = war / "WEB-INF/classes";
  if (classes.isFolder()) {
    setup.plan.entries.push_back({.loader = loader,
                                  .contextLoader = loader,
                                  .archives = {classes.location()},
                                  .origin = format("the classes of {0}", war.name())});
    if (Error error = addInitializers(classes, servletApis, components)) return error;
  }
  std::vector<VirtualFile> path = webLibraries(setup.archives, war);
  if (const VirtualFile* own = holdsClasses(classes) ? nullptr : findArchivedClasses(war, path)) {
    setup.plan.entries.push_back({.loader = loader,
                                  .contextLoader = loader,
                                  .archives = {own->location()},
                                  .origin = format("the archived classes of {0}", war.name())});
  }
  for (const VirtualFile& jar : path) {
    if (Error error = addLibraryComponents(jar, webXml->root(), servletApis, components)) return error;
  }
  path.push_back(classes);
  if (Error error = addSpringFactories(setup.plan, loader, path)) return error;
  std::set<std::string> unique(components.begin(), components.end());
  // A name may be left to a property that only the server knows, or to an XML entity.
  std::erase_if(unique, [](StringRef name) { return name.empty() || name.find_first_of("{&") != StringRef::npos; });
  if (unique.empty()) return Error::success();
  setup.plan.entries.push_back({.loader = loader,
                                .contextLoader = loader,
                                .components = {unique.begin(), unique.end()},
                                .origin = format("the descriptors and initializers of {0}", war.name())});
  return Error::success();
}

std::vector<std::string> servletApisIn(ArrayRef<VirtualFile> jars) {
  std::vector<std::string> both = {"javax", "jakarta"};
  std::vector<std::string> found;
  llvm::copy_if(both, std::back_inserter(found), [&](const std::string& api) {
    return llvm::any_of(jars, [&](const VirtualFile& jar) {
      const Archive* archive = jar.archive();
      return archive != nullptr && archive->find(api + "/servlet/Servlet.class") != nullptr;
    });
  });
  return found.empty() ? both : found;
}

std::string servletApiPatterns() {
  // Other libraries also have classes in javax.annotation.
  std::string patterns =
      "jakarta.annotation.* javax.annotation.Generated javax.annotation.ManagedBean javax.annotation.PostConstruct "
      "javax.annotation.PreDestroy javax.annotation.Priority javax.annotation.Resource**";
  for (const char* api : {"javax", "jakarta"}) {
    patterns += format(
        " !{0}.servlet.jsp.jstl.** {0}.servlet.** {0}.el.** {0}.websocket.** {0}.security.auth.message.**"
        " {0}.annotation.security.* {0}.annotation.sql.*",
        api);
  }
  return patterns;
}

void DeployedWars::add(const VirtualFile& war, const std::optional<VirtualFile>& file) {
  auto known =
      llvm::find_if(wars, [&](const VirtualFile& old) { return sameLocation(old.location(), war.location()); });
  if (known == wars.end()) known = wars.insert(known, war);
  if (file) contextFiles.emplace(known->location(), *file);
}

void remarkThatItIsNotChecked(Plan& plan, StringRef written) {
  plan.assumptions.push_back(format(
      "The server's configuration names {0}, which cannot be found from here and is not checked. If it has code, "
      "give its properties as -D options, or name it as an input.",
      written));
}

Expected<std::vector<VirtualFile>> webApplications(const ContainerSetup& setup, StringRef container,
                                                   const std::vector<VirtualFile>& deployed, LoaderId shared) {
  std::vector<VirtualFile> wars;
  if (deployed.empty()) remarkThatNothingIsDeployed(setup);
  for (const VirtualFile& input : setup.inputs.empty() ? deployed : expandApplicationFolders(setup.inputs)) {
    const InputKind kind = recognize(input);
    if (kind == InputKind::Ear || kind == InputKind::BootJar) {
      return failure("{0} is {1}, which {2} does not deploy; leave out --container", input.text(),
                     kind == InputKind::Ear ? "an EAR" : "a Spring Boot jar", container);
    }
    if (kind == InputKind::Plain) {
      addPlainInput(input, shared, setup.plan);
    } else {
      wars.push_back(input);
    }
  }
  return wars;
}

void remarkThatNothingIsDeployed(const ContainerSetup& setup) {
  if (setup.home && setup.inputs.empty())
    setup.plan.assumptions.emplace_back("The server has no application deployed, so only its own jars are checked.");
}

std::string contextName(const VirtualFile& war) {
  const std::string name = war.name();
  return war.hasSuffix(".war") ? name.substr(0, name.size() - 4) : name;
}

}  // namespace classlint
