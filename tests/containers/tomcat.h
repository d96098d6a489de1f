#pragma once

#include "tests/containers/fetch.h"
#include "tests/support/files.h"

namespace classlint::test {

inline std::string fetchTomcat(const std::string& version) {
  return fetchDistribution("org.apache.tomcat:tomcat:" + version);
}

/// Gives a base a server with no connector, which deploys its webapps and then stops. Returns the arguments for `java`.
inline std::vector<std::string> prepareTomcat(const std::string& home, const std::string& base) {
  writeFile(base + "/conf/server.xml",
            "<Server port='-2'><Service name='s'><Engine name='Catalina' defaultHost='localhost'>"
            "<Host name='localhost' appBase='webapps'/></Engine></Service></Server>");
  return {"-Dcatalina.home=" + home,
          "-Dcatalina.base=" + base,
          "-cp",
          joinPaths({home + "/bin/bootstrap.jar", home + "/bin/tomcat-juli.jar"}),
          "org.apache.catalina.startup.Bootstrap",
          "start"};
}

}  // namespace classlint::test
