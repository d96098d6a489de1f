// A container is a reader of its layout, which writes loaders and their lookup steps into a Plan.
// To add one, write its function in a new file and list it in containers.def.
#pragma once

#include "analyzer/deployment/plan.h"

namespace classlint {

using Settings = std::map<std::string, std::string>;

struct ContainerSetup {
  ArchiveStore& archives;
  Plan& plan;
  std::optional<VirtualFile> home;
  std::vector<VirtualFile> inputs;
  /// From classlint.toml, and then from -D options. They win over the container's own configuration files.
  Settings settings;
  Settings settingFolders;    ///< For each, the folder of the file that gave it. Paths in it lead from there.
  bool hasOtherCode = false;  ///< A class path or loaders are given too, which may need the inputs.

  [[nodiscard]] std::optional<std::string> setting(const std::string& name) const;
  [[nodiscard]] StringRef folderOf(const std::string& name) const;
  /// A path that the named setting gives.
  [[nodiscard]] VirtualFile place(const std::string& name, StringRef path) const {
    return VirtualFile::parse(archives, path, folderOf(name));
  }
};

struct Container {
  StringRef name;
  Error (*layOut)(const ContainerSetup&);
  StringRef settings;  ///< Their names, separated by spaces.
};

#define CONTAINER(name, function, settings) Error function(const ContainerSetup& setup);
#include "analyzer/deployment/containers/containers.def"
#undef CONTAINER

Expected<const Container&> findContainer(StringRef name);

/// Lays out the inputs as the named container does; or, without a name, each as its content suggests.
Error layOut(StringRef container, ContainerSetup setup);

Error layOutServletApplication(const ContainerSetup& setup, const VirtualFile& war);
inline constexpr StringRef kBootLaunchers = "org.springframework.boot.loader.";
Error layOutBootApplication(const ContainerSetup& setup, const VirtualFile& archive);

/// As --add-exports for each "module/package" of these, which are separated by spaces.
void addExports(Plan& plan, StringRef packages);

/// For a HOME that lacks what the container always has.
Error wrongHome(const VirtualFile& home, StringRef container, StringRef expected);

/// A loader below "app" that stands for a container whose HOME was not given, and is taken to have these classes.
LoaderId addAssumedContainer(Plan& plan, StringRef name, NameFilter provided);

/// For classes that a container may or may not have: they are assumed only when nothing else has them.
void assumeLast(Plan& plan, LoaderId loader, LoaderId container, NameFilter provided);

/// Enters a job through the class that its manifest names, or else through all its code.
void addJobEntry(Plan& plan, LoaderId loader, const VirtualFile& job, StringRef main);

}  // namespace classlint
