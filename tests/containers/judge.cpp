#include "tests/containers/judge.h"

#include <regex>

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>

#include "analyzer/deployment/text.h"
#include "tests/support/classlint.h"

namespace classlint::test {
namespace {

constexpr StringRef kPackages =
    "lib hidden kept javax.servlet.x javax.servlet.jsp.jstl.x javax.annotation.x javax.websocket.x javax.xml.x "
    "javax.other jakarta.servlet.x jakarta.servlet.jsp.jstl.x jakarta.annotation.x jakarta.el.x jakarta.websocket.x "
    "jakarta.other org.apache.catalina.x org.apache.tomcat.x org.apache.tomcat.jdbc.x org.eclipse.jetty.x "
    "org.eclipse.jetty.jndi.x org.eclipse.jetty.util.log.x org.eclipse.jetty.ee10.servlet.listener.x "
    "org.objectweb.asm.x org.slf4j.x org.w3c.x org.apache.flink.x org.apache.hadoop.x org.rocksdb.x scala.x "
    "org.apache.kafka.x org.apache.kafka.connect.json.x";

Files stubs(std::initializer_list<const char*> classes) {
  Files sources;
  for (const std::string& package : splitList(kPackages, " ")) {
    for (const char* name : classes) {
      const std::string path = replaced(package, '.', '/') + "/" + name;
      sources[path + ".java"] = "package " + package + "; public class " + name + " {}";
      sources[path + ".txt"] = name;
    }
  }
  sources["lib/Token.java"] = "package lib; public class Token {}";
  return sources;
}

/// Sources that implement containers' interfaces, with just enough of those interfaces to compile.
Files glueSources() {
  Files sources = {
      {"probe/Probe.java", readFile(sourcePath("tests/containers/java/Probe.java"))},
      {"ConfigProvider.java", "package org.apache.kafka.common.config.provider; public interface ConfigProvider {}"},
      {"probe/Plugin.java",
       "package probe; public class Plugin implements org.apache.kafka.common.config.provider.ConfigProvider {"
       " public void close() {} }"}};
  for (const std::string api : {"javax", "jakarta"}) {
    sources[api + "/ServletContextEvent.java"] = "package " + api + ".servlet; public class ServletContextEvent {}";
    sources[api + "/ServletContextListener.java"] =
        "package " + api + ".servlet; public interface ServletContextListener {}";
    sources["probe/" + api + "/Listener.java"] =
        "package probe." + api + "; import " + api + ".servlet.*;" +
        "public class Listener implements ServletContextListener {"
        " public void contextInitialized(ServletContextEvent event) { probe.Probe.main(null); }"
        " public void contextDestroyed(ServletContextEvent event) {} }";
  }
  return sources;
}

Files startingWith(Files files, StringRef prefix) {
  std::erase_if(files, [&](const auto& file) { return !startsWith(file.first, prefix); });
  return files;
}

Collisions buildCollisions() {
  // The server loads its own Token first, or one application's failure would keep the others from loading it.
  const Files host = {{"host/Api.java",
                       "package host; public class Api { public static void take(lib.Token token) {}"
                       " public static Object load() { return new lib.Token(); } }"}};
  const Files server =
      merge(merge(stubs({"Both", "Server"}), host), {{"lib/Shared.java", "package lib; public class Shared {}"}});
  const Files library =
      merge(stubs({"Both", "Own"}),
            {{"lib/Shared.java", "package lib; public class Shared { public static void newer() {} }"},
             {"org/w3c/dom/Text.java", "package org.w3c.dom; public class Text {}"},
             {"javax/sql/RowSet.java", "package javax.sql; public class RowSet {}"},
             {"org/w3c/dom/Extra.java", "package org.w3c.dom; public class Extra {}"}});
  const Files calls = {{"app/Calls.java",
                        "package app; public class Calls { public static void skew() { lib.Shared.newer(); }"
                        " public static void constraint() { host.Api.load(); host.Api.take(new lib.Token()); } }"}};
  const Texts release = {"--release", "8"};
  const std::vector<Files> built = compileAll({{.sources = server, .options = release},
                                               {.sources = library, .options = release},
                                               {.sources = merge(merge(calls, host), startingWith(library, "lib/"))},
                                               {.sources = glueSources()}});
  Collisions collisions{.server = built[0],
                        .library = built[1],
                        .application = merge(startingWith(built[2], "app/"), startingWith(built[3], "probe/Probe")),
                        .glue = startingWith(built[3], "probe/"),
                        .names = {"order.A", "java.sql.Date", "java.lang.String"}};
  for (const auto& [path, contents] : merge(collisions.server, collisions.library)) {
    StringRef name = path;
    collisions.names.push_back(name.consume_back(".class") ? replaced(name, '/', '.') : path);
  }
  return collisions;
}

/// The innermost jar or classes folder of a URL or a file name. Flink prefixes the jars that it unpacks.
std::string rootIn(const std::string& text) {
  static const std::regex root(R"([^/!:_]+\.jar|classes)");
  std::string last = text;
  for (std::sregex_iterator match(text.begin(), text.end(), root), end; match != end; ++match) last = match->str();
  return last;
}

std::set<std::string> errorsOf(const Outcome& outcome) {
  std::set<std::string> errors;
  for (const llvm::json::Object& finding : objectsAt(outcome.json(), "findings")) {
    if (textAt(finding, "severity") == "error") errors.insert(textAt(finding, "jvm_error"));
  }
  return errors;
}

Outcome runCommand(const std::string& command, Texts arguments) {
  arguments.insert(arguments.begin(), command);
  if (command == "check") arguments.insert(arguments.end(), {"--format", "json"});
  return runClasslint(arguments);
}

}  // namespace

const Collisions& Collisions::get() {
  static const Collisions collisions = buildCollisions();
  return collisions;
}

Files probing(const std::string& name, const std::string& moreTargets) {
  return merge(Collisions::get().application, {{"probe.targets", name + " probe.Probe\n" + moreTargets}});
}

Files probingWar(const std::string& name, const std::string& api, const Files& more) {
  const Files classes = merge(probing(name), startingWith(Collisions::get().glue, "probe/" + api));
  const std::string schema = api == "javax" ? "xmlns='http://xmlns.jcp.org/xml/ns/javaee' version='3.1'"
                                            : "xmlns='https://jakarta.ee/xml/ns/jakartaee' version='5.0'";
  return merge(merge(more, under("WEB-INF/classes", classes)),
               {{"WEB-INF/lib/library.jar", jarBytes(Collisions::get().library)},
                {"WEB-INF/web.xml", "<web-app " + schema + "><listener><listener-class>probe." + api +
                                        ".Listener</listener-class></listener></web-app>"}});
}

Files jarsToOrder(const std::string& folder) {
  const std::string jar = jarBytes(compile({.sources = {{"order/A.java", "package order; public class A {}"}}}));
  return under(folder, {{"B.jar", jar}, {"a-z.jar", jar}, {"ab.jar", jar}});
}

void Judge::runContainer(size_t reports, const Texts& arguments, const Environment& environment) {
  Texts names = Collisions::get().names;
  llvm::append_range(names, moreNames);
  dir.file("probe/names", llvm::join(names, "\n"));
  llvm::sys::fs::remove_directories(dir / "probe/reports");
  ASSERT_FALSE(llvm::sys::fs::create_directory(dir / "probe/reports"));
  Texts command = {"-Dprobe.folder=" + dir / "probe", "-Dprobe.reports=" + std::to_string(reports),
                   "-Djava.io.tmpdir=" + dir / "probe"};
  llvm::append_range(command, arguments);
  const Outcome outcome =
      runJava(command, {.directory = dir.path(), .environment = environment, .timeoutSeconds = 240});
  if (readTree(dir / "probe/reports").size() != reports) throw std::runtime_error(testing::PrintToString(outcome));
}

void Judge::expectSameLookups(const std::string& report, const Deployed& deployed, const std::string& loader) {
  size_t compared = 0;
  Texts differences;
  for (const StringRef line : splitList(readFile(dir / ("probe/reports/" + report)), "\r\n")) {
    const auto [name, real] = line.split(' ');
    if (name == "throws") continue;
    ++compared;
    const std::string predicted =
        name.contains('/') ? deployed.resourceSource(loader, name) : deployed.source(loader, name);
    if (rootIn(predicted) == rootIn(real.str())) continue;
    differences.push_back(classlint::format("{0} is from {1}, not {2}", name, rootIn(real.str()), predicted));
  }
  EXPECT_EQ(compared, Collisions::get().names.size() + moreNames.size());
  EXPECT_EQ(llvm::join(differences, "\n"), "") << report;
}

void Judge::expectSameErrors(const std::string& report, const Texts& arguments) {
  std::set<std::string> thrown;
  for (StringRef line : splitList(readFile(dir / ("probe/reports/" + report)), "\r\n")) {
    if (line.consume_front("throws ") && line != "nothing") thrown.insert(line.str());
  }
  const Outcome direct = runCommand("check", arguments);
  EXPECT_EQ(errorsOf(direct), thrown) << report;

  Texts described = arguments;
  if (described.front() != "--config") described.insert(described.begin(), "--input");
  const Outcome printed =
      runCommand("check", {"--config", dir.file("printed.toml", runCommand("config", described).out)});
  EXPECT_EQ(summarizeFindings(printed.json()), summarizeFindings(direct.json())) << report;
}

}  // namespace classlint::test
