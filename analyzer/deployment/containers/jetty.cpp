// Jetty 9 and 12: app > an environment such as ee10, on 12 > one loader a web application.
#include <llvm/ADT/StringExtras.h>

#include "analyzer/deployment/containers/descriptors.h"
#include "analyzer/deployment/containers/jetty_classes.h"
#include "analyzer/deployment/containers/jetty_start.h"
#include "analyzer/deployment/containers/web_application.h"
#include "analyzer/deployment/inputs.h"
#include "analyzer/deployment/steps.h"
#include "analyzer/deployment/text.h"
#include "model/wording.h"

namespace classlint {
namespace {

/// Jetty 12 sorts with an English collator: hyphens and letter case only break ties, and punctuation comes first.
std::pair<std::string, std::string> collationKey(StringRef name) {
  std::pair<std::string, std::string> key;
  for (const char letter : name) {
    const size_t punctuation = StringRef("_,;:!?/.").find(letter);
    const bool ignorable = letter == '-' || letter == ' ';
    if (!ignorable)
      key.first += punctuation == StringRef::npos ? llvm::toLower(letter) : static_cast<char>(punctuation);
    key.second += ignorable ? '2' : static_cast<char>('0' + (llvm::toLower(letter) == letter ? 0 : 1));
  }
  return key;
}

/// Whether its web.xml is written for the javax.servlet API.
bool usesJavax(const VirtualFile& war) {
  auto webXml = XmlFile::read(war / "WEB-INF/web.xml");
  if (!webXml) {
    // Reported when its entry points are read.
    llvm::consumeError(webXml.takeError());
    return false;
  }
  const StringRef schema = attributeOf(webXml->root(), "xmlns");
  return schema.contains("jcp.org") || schema.contains("sun.com");
}

bool namesProperty(pugi::xml_node node) { return endsWith(localName(node), "Property") || localName(node) == "Env"; }

std::string valueOf(pugi::xml_node element, const Settings& properties, unsigned depth = 0);

/// "${name}", if it has neither a value nor a default.
std::string propertyValue(pugi::xml_node property, const Settings& properties, unsigned depth) {
  constexpr unsigned kDeepestDefault = 8;
  const auto part = [&](const char* attribute, StringRef child) -> std::optional<std::string> {
    if (!property.attribute(attribute).empty()) return attributeOf(property, attribute).str();
    const std::vector<pugi::xml_node> children = elementsAt(property, child);
    if (children.empty() || depth == kDeepestDefault) return std::nullopt;
    return valueOf(children.front(), properties, depth + 1);
  };
  const std::string name = part("name", "Name").value_or("");
  return valueOr(properties, name, part("default", "Default").value_or("${" + name + "}"));
}

/// The text of an element of Jetty's XML, with its properties filled in, and commas around any other element's.
std::string valueOf(pugi::xml_node element, const Settings& properties, unsigned depth) {
  std::string text;
  for (pugi::xml_node at = element.first_child(); !at.empty();) {
    const bool isProperty = namesProperty(at);
    if (isProperty) {
      text += propertyValue(at, properties, depth);
    } else {
      text += at.type() == pugi::node_element ? "," : StringRef(at.value()).trim();
    }
    if (!isProperty && !at.first_child().empty()) {
      at = at.first_child();
      continue;
    }
    for (; at.next_sibling().empty() && at.parent() != element; at = at.parent()) text += ',';
    at = at.next_sibling();
  }
  return text;
}

/// What the context's XML files set.
struct WebContext {
  bool parentFirst = false;
  JettyClasses classes;
  std::vector<std::string> extraClassPath;

  void apply(pugi::xml_node element, const Settings& properties) {
    const std::string name = attributeOf(element, "name").lower();
    const auto mentions = [&](StringRef part) { return StringRef(name).contains(part); };
    for (const std::string& value : splitList(valueOf(element, properties), ",;")) {
      if (mentions("parentloaderpriority")) parentFirst = isTrue(value);
      if (mentions("extraclasspath")) extraClassPath.push_back(value);
      if (mentions("systemclass") || mentions("protectedclass")) classes.protectedClasses.push_back(value);
      if (mentions("serverclass") || mentions("hiddenclass")) classes.hiddenClasses.push_back(value);
    }
  }
};

class Jetty {
 public:
  explicit Jetty(const ContainerSetup& setup) : setup_(setup), plan_(setup.plan) {}

  Error layOut() {
    const std::vector<VirtualFile> inputs = expandApplicationFolders(setup_.inputs);
    const bool javax = llvm::any_of(inputs, usesJavax);
    usualEnvironment_ = setup_.setting("environment").value_or(javax ? "ee8" : "ee10");
    if (Error error = setup_.home ? readServer(*setup_.home) : assumeServer(javax)) return error;
    if (Error error = findDeployed()) return error;
    auto wars = webApplications(setup_, "jetty", deployed_.wars, server_);
    if (!wars) return wars.takeError();
    for (const VirtualFile& war : *wars) {
      if (Error error = addApplication(war)) return error;
    }
    return Error::success();
  }

 private:
  Error assumeServer(bool javax) {
    const std::string version = setup_.setting("version").value_or(javax ? "9" : "12");
    if (version != "9" && version != "12") return failure("jetty's setting 'version' is \"9\" or \"12\"");
    start_.version = version == "9" ? 9 : 12;
    server_ = addAssumedContainer(plan_, "jetty", classFilter(servletApiPatterns() + " org.eclipse.jetty.**"));
    plan_.assumptions.push_back(format(
        "Jetty's home is not given, so the rules of Jetty {0} apply, and its own classes and its javax and jakarta "
        "APIs are taken to be provided. Pass --container jetty=HOME to check against them.",
        version));
    return Error::success();
  }

  Error readServer(const VirtualFile& home) {
    const auto configured = setup_.setting("jetty.base");
    const VirtualFile base = configured ? setup_.place("jetty.base", *configured) : home;
    if (!base.isFolder()) return failure("jetty.base: {0} is not a folder", base.text());
    auto start = readJettyStart(home, base, usualEnvironment_);
    if (!start) return start.takeError();
    base_ = base;
    start_ = std::move(*start);
    plan_.loaders[kAppLoader].addEach(start_.paths[""]);
    if (!start_.assumedModules.empty()) {
      plan_.assumptions.push_back(format("{0} enables no Jetty module, so {1} are taken to be enabled.", base.name(),
                                         listed(start_.assumedModules, start_.assumedModules.size())));
    }
    return Error::success();
  }

  [[nodiscard]] Settings propertiesIn(const std::string& environment) const {
    Settings properties = setup_.settings;
    // Those that name the server's folders have been resolved already.
    if (base_)
      std::erase_if(properties,
                    [](const auto& each) { return each.first == "jetty.base" || each.first == "jetty.home"; });
    properties.merge(start_.propertiesIn(environment));
    if (!base_) return properties;
    const std::string webapps = absolutePath((*base_ / "webapps").text());
    properties.insert({{"jetty.webapps", webapps}, {"jetty.webapps.uri", "file:" + webapps}});
    return properties;
  }

  /// What lies in webapps, and what a context's file there names.
  Error findDeployed() {
    if (!base_ || !setup_.inputs.empty()) return Error::success();
    const VirtualFile base = *base_;
    const Settings properties = propertiesIn("");
    deployed_.wars = applicationsIn(base / "webapps");
    for (const VirtualFile& file : (base / "webapps").sortedChildren(".xml")) {
      auto xml = XmlFile::read(file);
      if (!xml) return xml.takeError();
      for (const pugi::xml_node element : elementsAt(xml->root(), "Set")) {
        if (!attributeOf(element, "name").equals_insensitive("war")) continue;
        const std::string written = valueOf(element, properties);
        const VirtualFile war = base / withoutFileScheme(written);
        // A comma stands for an element that computes the value.
        if (!war.exists() && written.find_first_of("$,") != std::string::npos) {
          remarkThatItIsNotChecked(plan_, format("the WAR of {0}", file.name()));
        } else {
          deployed_.add(war, file);
        }
      }
    }
    return Error::success();
  }

  /// The file in webapps with this suffix that belongs to an application.
  [[nodiscard]] VirtualFile companionOf(const VirtualFile& war, const std::string& suffix) const {
    const auto named = deployed_.contextFiles.find(war.location());
    if (named == deployed_.contextFiles.end()) return war.parent() / (contextName(war) + suffix);
    return named->second.parent() / (StringRef(named->second.name()).rsplit('.').first.str() + suffix);
  }

  /// The one that the application's properties file names; or else the usual one, or the newest that is enabled.
  Expected<std::string> environmentOf(const VirtualFile& war) const {
    if (start_.version < 12) return "";
    auto properties = readProperties(companionOf(war, ".properties"));
    if (!properties) return properties.takeError();
    std::string environment = usualEnvironment_;
    for (const char* known : {"ee8", "ee9", "ee10", "ee11"}) {
      if (!setup_.setting("environment") && start_.paths.contains(known)) environment = known;
    }
    environment = valueOr(*properties, "environment", environment);
    if (!base_ || start_.paths.contains(environment)) return environment;
    return failure("{0} needs Jetty's environment '{1}', which {2} does not enable", war.name(), environment,
                   base_->text());
  }

  LoaderId environmentLoader(const std::string& environment) {
    if (environment.empty() || !base_) return server_;
    if (!environments_.contains(environment)) {
      environments_[environment] = plan_.addLoader(environment, server_);
      plan_.loaders[environments_[environment]].addEach(start_.paths[environment]);
    }
    return environments_[environment];
  }

  Expected<WebContext> readContext(const VirtualFile& war, const std::string& environment) const {
    WebContext context{.classes = JettyClasses::defaults(environment)};
    const Settings started = start_.propertiesIn(environment);
    const Settings properties = propertiesIn(environment);
    for (const Settings* settings : {&started, &setup_.settings}) {
      for (const auto& [key, value] : *settings) {
        if (endsWith(key, "parentLoaderPriority")) context.parentFirst = isTrue(value);
        if (!startsWith(key, "jetty.webapp.add") && !startsWith(key, "jetty.server.add")) continue;
        const bool hides = endsWith(key, "ServerClasses") || endsWith(key, "HiddenClasses");
        llvm::append_range(hides ? context.classes.hiddenClasses : context.classes.protectedClasses,
                           splitList(expandProperties(value, properties), ","));
      }
    }
    const VirtualFile specific = war / ("WEB-INF/jetty-" + environment + "-web.xml");
    for (const VirtualFile& file :
         {companionOf(war, ".xml"), specific.isFile() ? specific : war / "WEB-INF/jetty-web.xml"}) {
      auto xml = XmlFile::read(file);
      if (!xml) return xml.takeError();
      for (const pugi::xml_node element : elementsAt(xml->root(), "*")) context.apply(element, properties);
    }
    return context;
  }

  void addPath(const VirtualFile& war, const WebContext& context, LoaderPlan& loader) const {
    for (const StringRef extra : context.extraClassPath) {
      const VirtualFile from = base_.value_or(war.parent());
      if (extra.contains("${")) {
        remarkThatItIsNotChecked(plan_, extra);
      } else {
        endsWith(extra, "/*") ? loader.addWildcard(from / extra.drop_back()) : loader.add(from / extra);
      }
    }
    loader.addIfPresent(war / "WEB-INF/classes");
    std::vector<VirtualFile> jars = (war / "WEB-INF/lib").sortedChildren();
    llvm::erase_if(jars, [](const VirtualFile& jar) { return !jar.hasSuffix(".jar .zip"); });
    if (start_.version >= 12) {
      llvm::sort(jars, [](const VirtualFile& a, const VirtualFile& b) {
        return collationKey(a.name()) < collationKey(b.name());
      });
    }
    loader.addEach(jars);
  }

  Error addApplication(const VirtualFile& war) {
    auto environment = environmentOf(war);
    if (!environment) return environment.takeError();
    auto context = readContext(war, *environment);
    if (!context) return context.takeError();
    const LoaderId parent = environmentLoader(*environment);
    std::vector<VirtualFile> server = start_.paths[""];
    if (base_ && !environment->empty()) llvm::append_range(server, start_.paths[*environment]);

    const LoaderId id = plan_.addLoader(war.name(), parent);
    LoaderPlan& loader = plan_.loaders[id];
    addPath(war, *context, loader);
    loader.delegation = context->parentFirst ? "jetty, parent priority" : "jetty";
    loader.classSteps = {ask(parent, "asks the server, unless the name is hidden",
                             {negated(jettyFilter(context->classes.hiddenClasses, server))}),
                         search(id)};
    if (!context->parentFirst) {
      loader.classSteps.insert(loader.classSteps.begin(),
                               search(id, "its own path first, unless the name is protected",
                                      {negated(jettyFilter(context->classes.protectedClasses, server))}));
    }
    loader.resourceSteps = loader.classSteps;
    return addWebEntries(setup_, war, id, servletApisIn(server));
  }

  const ContainerSetup& setup_;
  Plan& plan_;
  JettyStart start_;
  std::optional<VirtualFile> base_;
  DeployedWars deployed_;
  std::string usualEnvironment_;
  LoaderId server_ = kAppLoader;
  std::map<std::string, LoaderId> environments_;
};

}  // namespace

Error layOutJetty(const ContainerSetup& setup) { return Jetty(setup).layOut(); }

}  // namespace classlint
