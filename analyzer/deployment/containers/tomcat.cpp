// Tomcat 9 to 11: app > common > shared > one loader a web application.
#include "analyzer/deployment/containers/descriptors.h"
#include "analyzer/deployment/containers/web_application.h"
#include "analyzer/deployment/inputs.h"
#include "analyzer/deployment/steps.h"
#include "analyzer/deployment/text.h"

namespace classlint {
namespace {

constexpr StringRef kDefaultCommon =
    "${catalina.base}/lib,${catalina.base}/lib/*.jar,${catalina.home}/lib,${catalina.home}/lib/*.jar";
constexpr StringRef kOwnPackages =
    " !org.apache.tomcat.jdbc.** org.apache.el.** org.apache.catalina.** org.apache.jasper.** org.apache.juli.** "
    "org.apache.tomcat.** org.apache.naming.** org.apache.coyote.**";

/// The names for which WebappClassLoaderBase.filter is true.
NameFilter filteredNames(ArrayRef<std::string> servletApis) {
  std::string patterns = "javax.websocket.**";
  for (const std::string& api : servletApis) {
    patterns += classlint::format(
        " !{0}.servlet.jsp.jstl.** {0}.annotation.** {0}.el.** {0}.servlet.** {0}.security.auth.message.**", api);
    if (api != "javax") patterns += " jakarta.websocket.**";
  }
  return classFilter(patterns + kOwnPackages.str());
}

/// What the <Context> elements that apply to one application say, each overriding those before it.
struct WebContext {
  bool delegate = false;
  bool privileged = false;
  bool convertsJavax = false;
  struct Mount {
    std::string kind;  ///< "PreResources", "JarResources" or "PostResources".
    std::string target;
    VirtualFile source;
  };
  std::vector<Mount> mounts;
};

class Tomcat {
 public:
  explicit Tomcat(const ContainerSetup& setup) : setup_(setup), plan_(setup.plan), properties_(setup.settings) {}

  Error layOut() {
    if (!setup_.home) {
      assumeServer();
    } else if (Error error = readServer(*setup_.home)) {
      return error;
    }
    if (Error error = findDeployed()) return error;
    auto wars = webApplications(setup_, "tomcat", deployed_.wars, shared_);
    if (!wars) return wars.takeError();
    for (const VirtualFile& war : *wars) {
      if (Error error = addApplication(war)) return error;
    }
    return Error::success();
  }

 private:
  void assumeServer() {
    const NameFilter provided = classFilter(servletApiPatterns() + kOwnPackages.str());
    catalina_ = shared_ = addAssumedContainer(plan_, "common", provided);
    servletApis_ = servletApisIn({});
    plan_.assumptions.emplace_back(
        "Tomcat's home is not given, so its own classes and its javax and jakarta APIs are taken to be provided. "
        "Pass --container tomcat=HOME to check against them.");
  }

  Error readServer(const VirtualFile& home) {
    const auto configured = setup_.setting("catalina.base");
    const VirtualFile base = configured ? setup_.place("catalina.base", *configured) : home;
    if (!base.isFolder()) return failure("catalina.base: {0} is not a folder", base.text());
    if (!(home / "lib/catalina.jar").isFile()) {
      return wrongHome(home, "tomcat", "lib/catalina.jar; a separate base folder goes in the setting catalina.base");
    }
    base_ = base;
    auto file = readProperties(base / "conf/catalina.properties");
    if (!file) return file.takeError();
    properties_.insert(file->begin(), file->end());
    properties_["catalina.home"] = absolutePath(home.text());
    properties_["catalina.base"] = absolutePath(base.text());

    plan_.loaders[kAppLoader].addIfPresent(home / "bin/bootstrap.jar");
    const VirtualFile juli = base / "bin/tomcat-juli.jar";
    plan_.loaders[kAppLoader].addIfPresent(juli.exists() ? juli : home / "bin/tomcat-juli.jar");
    const LoaderId common = addServerLoader("common", kDefaultCommon, kAppLoader, home, base);
    addServerLoader("server", "", common, home, base);
    shared_ = addServerLoader("shared", "", common, home, base);
    servletApis_ = servletApisIn((home / "lib").sortedChildren(".jar"));

    auto serverXml = XmlFile::read(base / "conf/server.xml");
    if (!serverXml) return serverXml.takeError();
    serverXml_ = *serverXml;
    if (std::vector<pugi::xml_node> hosts = elementsAt(serverXml_.root(), "Service/Engine/Host"); !hosts.empty())
      hosts_ = std::move(hosts);
    return Error::success();
  }

  [[nodiscard]] VirtualFile resolve(StringRef written, const VirtualFile& from) const {
    return from / withoutFileScheme(expandProperties(written, properties_));
  }

  static VirtualFile hostFolder(pugi::xml_node host, const VirtualFile& base) {
    return base / "conf" / host.parent().attribute("name").as_string("Catalina") /
           host.attribute("name").as_string("localhost");
  }

  /// What lies in each host's appBase, and what a <Context> names elsewhere.
  Error findDeployed() {
    if (!base_ || !setup_.inputs.empty()) return Error::success();
    for (const pugi::xml_node host : hosts_) {
      const VirtualFile appBase = resolve(host.attribute("appBase").as_string("webapps"), *base_);
      for (const VirtualFile& war : applicationsIn(appBase)) deployed_.add(war, std::nullopt);
      for (const pugi::xml_node context : elementsAt(host, "Context")) addDocBase(context, appBase, std::nullopt);
      for (const VirtualFile& file : hostFolder(host, *base_).sortedChildren(".xml")) {
        auto xml = XmlFile::read(file);
        if (!xml) return xml.takeError();
        addDocBase(xml->root(), appBase, file);
      }
      for (const VirtualFile& war : deployed_.wars) hostOf_.try_emplace(war.location(), host);
    }
    return Error::success();
  }

  void addDocBase(pugi::xml_node context, const VirtualFile& appBase, const std::optional<VirtualFile>& file) {
    if (context.attribute("docBase").empty()) return;
    const StringRef written = attributeOf(context, "docBase");
    VirtualFile war = resolve(written, appBase);
    if (const VirtualFile packed = war.parent() / (war.name() + ".war"); packed.isFile()) war = packed;
    // Tomcat ignores a context file's docBase that lies in the appBase.
    if (file && sameLocation(war.parent().location(), appBase.location())) return;
    // What is absent and no WAR by its name may well be a folder of static files, which has no classes.
    if (StringRef(war.text()).contains("${") || (!war.exists() && !war.hasSuffix(".war"))) {
      remarkThatItIsNotChecked(plan_, written);
    } else if (!war.isFolder() || (war / "WEB-INF").isFolder()) {
      deployed_.add(war, file);
    }
  }

  /// An empty value makes no loader, and the parent takes its place.
  LoaderId addServerLoader(const std::string& name, StringRef otherwise, LoaderId parent, const VirtualFile& home,
                           const VirtualFile& base) {
    const std::vector<std::string> entries = splitList(valueOr(properties_, name + ".loader", otherwise), ",");
    if (entries.empty()) return parent;
    const LoaderId id = plan_.addLoader(name, parent);
    std::set<std::string> seen;
    for (const StringRef quoted : entries) {
      StringRef entry = quoted.trim('"');
      if (!seen.insert(expandProperties(entry, properties_)).second) continue;
      const bool allJars = entry.consume_back("*.jar");
      // Keeps the user's own spelling of these folders.
      const bool inHome = entry.consume_front("${catalina.home}/");
      entry.consume_front("${catalina.base}/");
      const VirtualFile place = resolve(entry, inHome ? home : base);
      // Tomcat passes over what does not exist.
      if (!place.exists()) continue;
      const bool hasCatalina = allJars ? (place / "catalina.jar").isFile() : place.name() == "catalina.jar";
      if (hasCatalina && catalina_ == kAppLoader) catalina_ = id;
      allJars ? plan_.loaders[id].addWildcard(place) : plan_.loaders[id].add(place);
    }
    return id;
  }

  void apply(pugi::xml_node element, WebContext& context) const {
    const auto flag = [&](pugi::xml_node node, const char* name, bool& value) {
      if (!node.attribute(name).empty()) value = isTrue(expandProperties(attributeOf(node, name), properties_));
    };
    flag(element, "privileged", context.privileged);
    flag(element, "delegate", context.delegate);
    for (const pugi::xml_node loader : elementsAt(element, "Loader")) {
      flag(loader, "delegate", context.delegate);
      context.convertsJavax |= !attributeOf(loader, "jakartaConverter").empty();
    }
    for (const pugi::xml_node set : elementsAt(element, "Resources/*")) {
      const VirtualFile source = resolve(attributeOf(set, "base"), base_.value_or(setup_.place("catalina.base", ".")));
      const StringRef target = attributeOf(set, "webAppMount").rtrim('/');
      context.mounts.push_back({localName(set).str(), target.str(), source});
      // A mount further up brings the code folders that lie in it.
      for (const StringRef inner : {"/WEB-INF/classes", "/WEB-INF/lib"}) {
        StringRef below = inner;
        if (below.consume_front(target) && below.consume_front("/") && (source / below).isFolder())
          context.mounts.push_back({localName(set).str(), inner.str(), source / below});
      }
    }
  }

  Expected<WebContext> readContext(const VirtualFile& war) const {
    std::vector<VirtualFile> files;
    VirtualFile own = war / "META-INF/context.xml";
    const auto deployer = hostOf_.find(war.location());
    const pugi::xml_node host = deployer != hostOf_.end() ? deployer->second : hosts_.front();
    if (base_) {
      const VirtualFile folder = hostFolder(host, *base_);
      files = {*base_ / "conf/context.xml", folder / "context.xml.default"};
      if (const VirtualFile external = folder / (contextName(war) + ".xml"); external.isFile()) own = external;
      if (const auto named = deployed_.contextFiles.find(war.location()); named != deployed_.contextFiles.end())
        own = named->second;
    }
    std::vector<pugi::xml_node> inServerXml = elementsAt(host, "Context");
    llvm::erase_if(inServerXml, [&](pugi::xml_node element) {
      return contextName(resolve(attributeOf(element, "docBase"), war.parent())) != contextName(war);
    });
    if (inServerXml.empty()) files.push_back(own);
    WebContext context;
    for (const VirtualFile& file : files) {
      auto xml = XmlFile::read(file);
      if (!xml) return xml.takeError();
      apply(xml->root(), context);
    }
    for (const pugi::xml_node element : inServerXml) apply(element, context);
    if (const auto delegate = setup_.setting("delegate")) context.delegate = isTrue(*delegate);
    return context;
  }

  /// Resources mounted before the WAR's own come first, and hide a jar of the same name.
  void addPath(const VirtualFile& war, const WebContext& context, LoaderPlan& loader) const {
    std::vector<WebContext::Mount> sets;
    const auto take = [&](StringRef kind) {
      llvm::copy_if(context.mounts, std::back_inserter(sets), [&](const auto& set) { return set.kind == kind; });
    };
    take("PreResources");
    sets.push_back({"", "/WEB-INF/classes", war / "WEB-INF/classes"});
    sets.push_back({"", "/WEB-INF/lib", war / "WEB-INF/lib"});
    take("JarResources");
    take("PostResources");
    const auto addClasses = [&](bool early) {
      for (const WebContext::Mount& set : sets) {
        if (set.target != "/WEB-INF/classes" || early != (set.kind.empty() || set.kind == "PreResources")) continue;
        set.kind.empty() ? loader.addIfPresent(set.source) : loader.add(set.source);
      }
    };
    addClasses(true);
    std::set<std::string> names;
    for (const WebContext::Mount& set : sets) {
      if (!startsWith(set.target, "/WEB-INF/lib")) continue;
      if (!set.kind.empty() && !set.source.exists()) loader.addWildcard(set.source);
      std::vector<VirtualFile> jars = set.target == "/WEB-INF/lib" ? set.source.children() : std::vector{set.source};
      llvm::erase_if(jars, [&](const VirtualFile& jar) {
        return !endsWith(jar.name(), ".jar") || !names.insert(jar.name()).second;
      });
      loader.addUnordered(jars);
    }
    addClasses(false);
  }

  Error addApplication(const VirtualFile& war) {
    auto context = readContext(war);
    if (!context) return context.takeError();
    const LoaderId parent = context->privileged ? catalina_ : shared_;
    const LoaderId id = plan_.addLoader(war.name(), parent);
    LoaderPlan& loader = plan_.loaders[id];
    addPath(war, *context, loader);
    loader.followsClassPath = false;
    loader.checksSealing = false;  // It does only under a security manager.
    loader.delegation = context->delegate ? "tomcat, delegating" : "tomcat";
    if (context->delegate) {
      loader.resourceSteps = {ask(parent, "delegate=\"true\": asks the parent first"), search(id)};
    } else {
      loader.resourceSteps = {ask(parent, "filtered: asks the parent first", {filteredNames(servletApis_)}), search(id),
                              ask(parent)};
    }
    loader.classSteps = {ask(kPlatformLoader, "Java SE classes come first")};
    llvm::append_range(loader.classSteps, loader.resourceSteps);
    if (context->convertsJavax) {
      assumeLast(plan_, id, parent, classFilter(servletApiPatterns()));
      plan_.assumptions.push_back(
          format("Tomcat converts {0} from javax to jakarta, so its uses of those APIs are not checked.", war.name()));
    }
    return addWebEntries(setup_, war, id, context->convertsJavax ? servletApisIn({}) : servletApis_);
  }

  const ContainerSetup& setup_;
  Plan& plan_;
  Settings properties_;
  std::optional<VirtualFile> base_;
  DeployedWars deployed_;
  XmlFile serverXml_;
  std::vector<pugi::xml_node> hosts_ = {pugi::xml_node()};  ///< An empty one has all the defaults.
  std::map<Location, pugi::xml_node> hostOf_;
  LoaderId catalina_ = kAppLoader;  ///< Defines Tomcat itself, and is the parent of a privileged application.
  LoaderId shared_ = kAppLoader;
  std::vector<std::string> servletApis_;
};

}  // namespace

Error layOutTomcat(const ContainerSetup& setup) { return Tomcat(setup).layOut(); }

}  // namespace classlint
