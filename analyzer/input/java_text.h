// The line formats that the JDK's own classes read.
#pragma once

#include <map>

#include "model/basics.h"

namespace classlint {

/// As java.util.Properties.load.
std::map<std::string, std::string> parseProperties(StringRef text);

/// The names in a file of META-INF/services, as ServiceLoader reads them. They point into `text`.
SmallVector<StringRef, 8> parseServiceFile(StringRef text);

}  // namespace classlint
