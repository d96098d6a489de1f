#include "analyzer/deployment/containers/jetty_classes.h"

#include "analyzer/deployment/steps.h"
#include "analyzer/deployment/text.h"

namespace classlint {
namespace {

void addAll(std::vector<std::string>& patterns, const std::string& prefix, StringRef names) {
  for (const std::string& name : splitList(names, " ")) patterns.push_back(prefix + name);
}

void addPackagesBelow(StringRef folder, ArrayRef<VirtualFile> server, std::vector<std::string>& patterns) {
  std::set<std::string> packages;
  for (const VirtualFile& jar : server) {
    const Archive* archive = jar.archive();
    if (archive == nullptr || !startsWith(absolutePath(jar.text()), absolutePath(folder))) continue;
    for (const Entry& entry : archive->entries()) {
      if (endsWith(entry.name, ".class") && entry.name.contains('/') && !startsWith(entry.name, "META-INF/")) {
        packages.insert(replaced(entry.name.rsplit('/').first, '/', '.') + ".*");
      }
    }
  }
  llvm::append_range(patterns, packages);
}

}  // namespace

JettyClasses JettyClasses::defaults(StringRef environment) {
  const std::string jetty = "org.eclipse.jetty.";
  JettyClasses classes{.protectedClasses = {"java.", "javax.", "org.xml.", "org.w3c."},
                       .hiddenClasses = {jetty, "org.objectweb.asm.", "org.eclipse.jdt."}};
  const auto share = [&](const std::string& prefix, StringRef names) {
    addAll(classes.protectedClasses, prefix, names);
    addAll(classes.hiddenClasses, "-" + prefix, names);
  };
  if (environment.empty()) {
    share(jetty, "jmx. util.annotation. continuation. jndi. jaas. websocket. util.log. servlet.DefaultServlet");
    addAll(classes.protectedClasses, jetty,
           "jsp.JettyJspServlet servlets.PushCacheFilter servlets.PushSessionCacheFilter");
    addAll(classes.hiddenClasses, "-" + jetty,
           "server.session.SessionData servlets. servlet.NoJspServlet jsp. servlet.listener. apache. alpn.");
    return classes;
  }
  const std::string own = jetty + environment.str() + ".";
  classes.protectedClasses.emplace_back("jakarta.");
  share(jetty, "jndi. jmx. security.jaas. websocket.api. websocket.server. websocket.client.");
  share(own,
        "servlet.StatisticsServlet servlet.DefaultServlet servlet.NoJspServlet jsp. jaas. websocket.servlet. "
        "websocket.server. websocket.jakarta.server.config. cdi.CdiServletContainerInitializer "
        "websocket.jakarta.client.JakartaWebSocketClientContainerProvider "
        "websocket.jakarta.client.JakartaWebSocketShutdownContainer");
  addAll(classes.hiddenClasses, "-" + own, "servlet.listener. servlets. apache.");
  return classes;
}

NameFilter jettyFilter(ArrayRef<std::string> patterns, ArrayRef<VirtualFile> server) {
  std::vector<std::string> excluded;
  std::vector<std::string> included;
  for (StringRef pattern : patterns) {
    std::vector<std::string>& list = pattern.consume_front("-") ? excluded : included;
    if (startsWith(pattern, "file:")) {
      addPackagesBelow(withoutFileScheme(pattern), server, list);
    } else if (!startsWith(pattern, "jrt:")) {
      list.push_back(pattern.str() + (endsWith(pattern, ".") ? "**" : ""));
    }
  }
  for (std::string& pattern : excluded) pattern.insert(0, "!");
  llvm::append_range(excluded, included);
  return filterOf(excluded);
}

}  // namespace classlint
