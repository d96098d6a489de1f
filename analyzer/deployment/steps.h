// The vocabulary in which loaders' lookup steps are written.
#pragma once

#include "model/deployment.h"

namespace classlint {

Step ask(LoaderId loader, StringRef why = {}, std::vector<NameFilter> filters = {});
Step search(LoaderId loader, StringRef why = {}, std::vector<NameFilter> filters = {});
Step assume(LoaderId loader, StringRef why, std::vector<NameFilter> filters);

std::vector<Step> parentFirstSteps(LoaderId self, LoaderId parent);
/// Own path, then the parent, except that classes with "java." or one of these dotted prefixes go to the parent first.
std::vector<Step> childFirstSteps(LoaderId self, LoaderId parent, ArrayRef<std::string> parentFirst);
std::vector<Step> ownFirstSteps(LoaderId self, LoaderId parent);

/// Class names are written with dots, and resource names as they are.
enum class Names : uint8_t { Classes, Resources };

/// The first pattern that matches decides: "a.B" is one name, "a.*" one package, "a.**" or "a**" a prefix,
/// "glob:a.*.b" a JBoss Modules path, and a leading "!" rejects.
NameFilter filterOf(ArrayRef<std::string> patterns, Names names = Names::Classes);
std::vector<std::string> patternsOf(const NameFilter& filter, Names names);

/// A filter of class patterns separated by spaces.
NameFilter classFilter(StringRef patterns);
/// Accepts the names that start with one of these dotted prefixes.
NameFilter prefixFilter(ArrayRef<std::string> prefixes);
NameFilter negated(NameFilter filter);

}  // namespace classlint
