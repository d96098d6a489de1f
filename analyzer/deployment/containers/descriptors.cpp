#include "analyzer/deployment/containers/descriptors.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/YAMLParser.h>

#include "analyzer/deployment/text.h"
#include "analyzer/input/java_text.h"

namespace classlint {
namespace {

constexpr unsigned kMaxYamlDepth = 64;

Expected<std::string> textIfPresent(const VirtualFile& file) {
  if (!file.isFile()) return "";
  return file.readText();
}

void collect(pugi::xml_node from, StringRef name, bool deep, std::vector<pugi::xml_node>& found) {
  const auto take = [&](pugi::xml_node node) {
    if (node.type() == pugi::node_element && (name == "*" || localName(node) == name)) found.push_back(node);
    return false;
  };
  if (deep) {
    from.find_node(take);
  } else {
    from.find_child(take);
  }
}

void flatten(llvm::yaml::Node* node, const std::string& key, unsigned depth, Settings& settings) {
  llvm::SmallString<64> storage;
  if (depth > kMaxYamlDepth) return;
  if (auto* scalar = llvm::dyn_cast_or_null<llvm::yaml::ScalarNode>(node)) {
    std::string& value = settings[key];
    value += (value.empty() ? "" : ";") + scalar->getValue(storage).trim().str();
  } else if (auto* block = llvm::dyn_cast_or_null<llvm::yaml::BlockScalarNode>(node)) {
    settings[key] = block->getValue().trim().str();
  } else if (auto* list = llvm::dyn_cast_or_null<llvm::yaml::SequenceNode>(node)) {
    for (llvm::yaml::Node& item : *list) flatten(&item, key, depth + 1, settings);
  } else if (auto* map = llvm::dyn_cast_or_null<llvm::yaml::MappingNode>(node)) {
    for (llvm::yaml::KeyValueNode& pair : *map) {
      auto* name = llvm::dyn_cast_or_null<llvm::yaml::ScalarNode>(pair.getKey());
      if (name == nullptr) continue;
      const std::string inner = (key.empty() ? "" : key + ".") + name->getValue(storage).str();
      flatten(pair.getValue(), inner, depth + 1, settings);
    }
  }
}

}  // namespace

Expected<XmlFile> XmlFile::read(const VirtualFile& file) {
  auto text = textIfPresent(file);
  if (!text) return text.takeError();
  XmlFile xml;
  if (!file.isFile()) return xml;
  const pugi::xml_parse_result result = xml.document_->load_buffer(text->data(), text->size());
  if (result) return xml;
  const size_t line = StringRef(*text).take_front(result.offset).count('\n') + 1;
  return failure("{0}:{1}: malformed XML: {2}", file.text(), line, StringRef(result.description()).lower());
}

StringRef localName(pugi::xml_node element) {
  const StringRef name = element.name();
  return name.substr(name.find(':') + 1);
}

std::vector<pugi::xml_node> elementsAt(pugi::xml_node from, StringRef path) {
  std::vector<pugi::xml_node> found = {from};
  bool deep = false;
  for (const std::string& name : splitList(path, "/")) {
    if (name != "**") {
      for (const pugi::xml_node parent : std::exchange(found, {})) collect(parent, name, deep, found);
    }
    deep = name == "**";
  }
  return found;
}

std::string textOf(pugi::xml_node element) {
  std::string text;
  for (const pugi::xml_node part : element.children()) text += part.value();
  return StringRef(text).trim().str();
}

std::vector<std::string> textsAt(pugi::xml_node from, StringRef path) {
  std::vector<std::string> texts;
  for (const pugi::xml_node element : elementsAt(from, path)) texts.push_back(textOf(element));
  return texts;
}

StringRef attributeOf(pugi::xml_node element, const char* name) {
  return StringRef(element.attribute(name).value()).trim();
}

bool isTrue(StringRef value) { return value.trim().equals_insensitive("true"); }

Expected<Settings> readProperties(const VirtualFile& file) {
  auto text = textIfPresent(file);
  if (!text) return text.takeError();
  return parseProperties(*text);
}

Expected<Settings> readYaml(const VirtualFile& file) {
  auto text = textIfPresent(file);
  if (!text) return text.takeError();
  std::string fault;
  llvm::SourceMgr sources;
  sources.setDiagHandler(
      [](const llvm::SMDiagnostic& diagnostic, void* first) {
        std::string& message = *static_cast<std::string*>(first);
        if (!message.empty()) return;
        message = classlint::format("{0}: malformed YAML: {1}", diagnostic.getLineNo(), diagnostic.getMessage());
      },
      &fault);
  Settings settings;
  llvm::yaml::Stream stream(*text, sources);
  for (llvm::yaml::Document& document : stream) flatten(document.getRoot(), "", 0, settings);
  if (!fault.empty()) return failure("{0}:{1}", file.text(), fault);
  return settings;
}

Expected<std::vector<std::string>> readServices(const VirtualFile& archive, StringRef service) {
  const std::string name = "META-INF/services/" + service.str();
  std::vector<std::string> providers;
  const Archive* opened = archive.archive();
  if (opened == nullptr || opened->find(name) == nullptr) return providers;
  auto text = (archive / name).readText();
  if (!text) return text.takeError();
  for (const StringRef provider : parseServiceFile(*text)) providers.push_back(provider.str());
  return providers;
}

std::string expandProperties(StringRef text, const Settings& values) {
  std::string expanded;
  while (true) {
    const size_t open = text.find("${");
    const size_t close = text.find('}', open);
    if (close == StringRef::npos) return expanded + text.str();
    expanded += text.take_front(open).str();
    expanded += valueOr(values, text.slice(open + 2, close).str(), text.slice(open, close + 1));
    text = text.drop_front(close + 1);
  }
}

std::string valueOr(const Settings& settings, const std::string& name, StringRef otherwise) {
  const auto found = settings.find(name);
  return (found == settings.end() ? otherwise : StringRef(found->second).trim()).str();
}

}  // namespace classlint
