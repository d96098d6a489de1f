#pragma once

#include "analyzer/deployment/plan.h"

namespace classlint {

enum class InputKind : uint8_t { Plain, War, Ear, BootJar, BootWar };

/// From the content. Whatever does not open is plain, and is reported when its path is opened.
InputKind recognize(const VirtualFile& input);

/// Quicker than recognize, for each of many jars.
bool isBootJar(const VirtualFile& jar);

/// The WARs and EARs, packed or exploded, directly in a folder; or its only jar, if that is a Boot jar.
std::vector<VirtualFile> applicationsIn(const VirtualFile& folder);

/// Replaces a folder that holds WARs or EARs, such as a server's "webapps", by the applications in it.
std::vector<VirtualFile> expandApplicationFolders(ArrayRef<VirtualFile> inputs);

/// The jars that an input stands for, if it is a wildcard or a folder without classes.
std::vector<VirtualFile> jarsOf(const VirtualFile& input);

/// Puts a jar, a class folder or a folder of jars on a loader's path.
void addPlainInput(const VirtualFile& input, LoaderId loader, Plan& plan);

}  // namespace classlint
