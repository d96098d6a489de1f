// A small application to run commands on.
#pragma once

#include <gmock/gmock.h>

#include "tests/support/classlint.h"
#include "tests/support/java.h"

namespace classlint::test {

using testing::HasSubstr;
using testing::Not;

/// app.jar needs codec-2.0.jar, whose Codec.reset codec-1.0.jar lacks; with an argument it also needs legacy.jar.
class Project : public testing::Test {
 protected:
  Project() {
    static const Jars kJars = buildJars();
    for (const auto& [name, files] : kJars) folder.jar(name, files);
  }

  Outcome classlint(const std::vector<std::string>& arguments, const std::string& input = {}) const {
    return runClasslint(arguments, {.directory = folder.path(), .input = input});
  }

  /// Writes a configuration with app.jar and then these on the class path.
  void configure(const std::vector<std::string>& jars, const std::string& more = {},
                 StringRef file = "classlint.toml") const {
    std::string text = "classpath = ['app.jar'";
    for (const std::string& jar : jars) text += ", '" + jar + "'";
    folder.file(file, text + "]\n" + more + "\n[[entry]]\nmain = 'shop.Main'\n");
  }

  static Files maven(const std::string& name, const std::string& version, const std::string& dependencies = {}) {
    const std::string place = "META-INF/maven/org.example/" + name;
    return {{place + "/pom.properties", "groupId=org.example\nartifactId=" + name + "\nversion=" + version + "\n"},
            {place + "/pom.xml", "<project><dependencies>" + dependencies + "</dependencies></project>"}};
  }

  TempDir folder;

 private:
  using Jars = std::map<std::string, Files>;

  static Jars buildJars() {
    const std::vector<Files> libraries = compileAll({
        {{{"codec/Codec.java", "package codec; public class Codec { public static void reset(int level) {} }"}}},
        {{{"codec/Codec.java", "package codec; public class Codec { public static void reset() {} }"}}},
        {{{"legacy/Old.java", "package legacy; public class Old { public static void run() {} }"}}},
    });
    const Files app = compile({{{"shop/Main.java", R"(package shop;
        public class Main {
          static class Setup { static { codec.Codec.reset(); } static void run() {} }
          public static void main(String[] args) {
            if (args.length > 0) legacy.Old.run();
            Setup.run();
          }
        })"}},
                               merge(libraries[1], libraries[2])});
    const std::string needs =
        "<dependency><groupId>org.example</groupId><artifactId>codec</artifactId><version>2.0</version></dependency>";
    return {{"app.jar", merge(app, maven("app", "1", needs))},
            {"codec-1.0.jar", merge(libraries[0], maven("codec", "1.0"))},
            {"codec-2.0.jar", merge(libraries[1], maven("codec", "2.0"))},
            {"legacy.jar", libraries[2]}};
  }
};

}  // namespace classlint::test
