// A deployment as plain data: loaders, what each holds, the steps each takes to find a name, and where execution
// starts. Flags, classlint.toml and every container reduce to this, and one engine interprets it.
#pragma once

#include <map>

#include "model/location.h"
#include "model/name_filter.h"

namespace classlint {

/// An index into Deployment::loaders. The JDK's three loaders are always there.
using LoaderId = uint32_t;
inline constexpr LoaderId kBootstrapLoader = 0;
inline constexpr LoaderId kPlatformLoader = 1;  ///< The extension loader on JDK 8.
inline constexpr LoaderId kAppLoader = 2;

/// One jar or class folder on a loader's own path. It is known to open.
struct Root {
  Location location;
  /// Roots of a loader that share a non-zero number come in the order in which the file system lists a folder.
  uint32_t listing = 0;
  /// One of JDK 8's own jars: read on demand, and never itself checked.
  bool partOfJdk = false;
  /// The boot path ignores Multi-Release.
  bool honoursMultiRelease = true;
  /// Only a manifest's Class-Path names it.
  bool isImplied = false;
  std::optional<Artifact> artifact;  ///< If a build tool said what it is.
};

/// One step of a lookup. The first step that finds the name wins; enumerating a resource takes them all.
struct Step {
  enum class Action : uint8_t {
    SearchPath,  ///< Search the roots of `loader`, which then defines the class.
    Delegate,    ///< Take all the steps of `loader`.
    /// Ask the JDK's run-time image. A package that a module owns ends the lookup of the JDK's loaders, found or not.
    /// The bootstrap loader sees only its own modules.
    SearchModules,
    /// `loader` is taken to have the name, because a container that was not read provides it.
    Assume,
  };
  Action action = Action::SearchPath;
  LoaderId loader = 0;
  std::vector<NameFilter> filters;  ///< The step applies when all accept the name.
  std::string why;                  ///< For `which`, such as "filtered: asks the parent first".
};

struct Loader {
  std::string name;
  std::optional<LoaderId> parent;  ///< For reports; the steps alone decide lookups.
  std::string delegation;          ///< For reports: "parent-first", "child-first", or a container's own.
  bool checksSealing = true;
  std::vector<Root> roots;
  std::vector<Step> classSteps;
  std::vector<Step> resourceSteps;
};

/// Where execution starts. It has a main class, or patterns, or application archives.
struct EntryPoint {
  LoaderId loader = kAppLoader;
  LoaderId contextLoader = kAppLoader;
  std::string main;                  ///< Dotted. Entered through `main`; its archive is application code.
  std::vector<std::string> classes;  ///< Dotted patterns of application code; every method is a root.
  std::vector<Location> archives;    ///< Roots of `loader` that are application code; every method is a root.
  /// Dotted names of library classes that a container creates and calls, such as a servlet named in web.xml.
  std::vector<std::string> components;
  std::string agent;   ///< Dotted. Entered through `premain`; it is no application code.
  std::string origin;  ///< Why this is an entry point, for the report: "--main", "a class folder on the path".
};

/// The JVM's options that bear on loading, except the boot and extension paths, which become roots.
struct JvmOptions {
  std::vector<std::string> addModules;
  std::vector<std::string> limitModules;
  /// "module/package", from --add-exports and --add-opens to ALL-UNNAMED, and from the main jar's manifest.
  std::vector<std::string> addExports;
  bool denyIllegalAccess = false;    ///< --illegal-access=deny, on 9 to 15.
  bool permitIllegalAccess = false;  ///< Any other --illegal-access, which matters on 16.
  bool enablePreview = false;
  bool verify = true;
  unsigned highestJarVersion = UINT_MAX;  ///< -Djdk.util.jar.version
  std::map<std::string, std::string> properties;
};

/// Something that was named as input and left off the path.
struct InputProblem {
  Location location;
  std::string reason;    ///< "does not exist", "is not a zip archive: ..."
  bool routine = false;  ///< What build tools routinely leave on a path, and so only a note.
};

struct Deployment {
  std::vector<Loader> loaders;
  std::vector<EntryPoint> entries;
  JvmOptions jvm;
  std::vector<std::string> alsoVerified;  ///< Dotted names of classes to verify, though no entry point may reach them.
  std::vector<InputProblem> problems;
  std::vector<std::string> assumptions;  ///< Whole sentences for the report.
  std::string buildTool;                 ///< "maven" or "gradle", if one described this deployment.
};

}  // namespace classlint
