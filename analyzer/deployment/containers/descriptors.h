// The formats of containers' configuration files. A file that is absent reads as an empty one.
#pragma once

#include <pugixml.hpp>

#include "analyzer/deployment/containers/container.h"

namespace classlint {

/// Entities are never expanded from a DTD, so a descriptor cannot make classlint read another file.
class XmlFile {
 public:
  /// A malformed file's error has its line.
  static Expected<XmlFile> read(const VirtualFile& file);

  [[nodiscard]] pugi::xml_node root() const { return document_->document_element(); }

 private:
  std::shared_ptr<pugi::xml_document> document_ = std::make_shared<pugi::xml_document>();
};

/// Without its namespace prefix.
StringRef localName(pugi::xml_node element);
/// The elements at a path such as "servlet/servlet-class". "*" is any one element, and "**" any number of them.
std::vector<pugi::xml_node> elementsAt(pugi::xml_node from, StringRef path);
std::string textOf(pugi::xml_node element);
std::vector<std::string> textsAt(pugi::xml_node from, StringRef path);
StringRef attributeOf(pugi::xml_node element, const char* name);

/// As Boolean.parseBoolean.
bool isTrue(StringRef value);

/// As java.util.Properties.
Expected<Settings> readProperties(const VirtualFile& file);
/// Nested keys are joined by dots, and the items of a list by semicolons.
Expected<Settings> readYaml(const VirtualFile& file);
/// The class names in a file of META-INF/services.
Expected<std::vector<std::string>> readServices(const VirtualFile& archive, StringRef service);

/// Replaces "${name}". A name without a value stays as it is.
std::string expandProperties(StringRef text, const Settings& values);
std::string valueOr(const Settings& settings, const std::string& name, StringRef otherwise = {});

}  // namespace classlint
