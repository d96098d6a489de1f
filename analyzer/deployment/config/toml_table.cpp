#include "analyzer/deployment/config/toml_table.h"

#include <llvm/ADT/StringExtras.h>

#include "analyzer/deployment/text.h"
#include "model/wording.h"

namespace classlint {

std::string TomlFile::where(const toml::source_region& region) const {
  return format("{0}:{1}", path_, region.begin.line);
}

void TomlFile::fail(const toml::source_region& region, StringRef message) {
  if (fault_.empty()) fault_ = format("{0}: {1}", where(region), message);
}

Error TomlFile::fault() const {
  if (fault_.empty()) return Error::success();
  return failure("{0}", fault_);
}

std::string TomlFile::text(const toml::node& node, StringRef key) {
  if (!node.is_string()) fail(node.source(), format("'{0}' takes text in quotes", key));
  return node.value_or(std::string());
}

std::vector<std::string> TomlFile::texts(const toml::node& node, StringRef key) {
  std::vector<std::string> items;
  if (const toml::array* array = node.as_array()) {
    for (const toml::node& item : *array) items.push_back(text(item, key));
  } else {
    fail(node.source(), format("'{0}' takes a list, such as [\"a\", \"b\"]", key));
  }
  return items;
}

TomlTable::TomlTable(TomlFile& file, const toml::table& table, StringRef keys) : file_(&file), table_(&table) {
  const std::vector<std::string> known = splitList(keys, " ");
  for (const auto& [key, value] : table) {
    if (llvm::is_contained(known, key.str())) continue;
    file.fail(key.source(), format("unknown key '{0}'{1}", key.str(), nearestOrAll(key.str(), known)));
  }
}

const toml::source_region& TomlTable::source(StringRef key) const {
  return has(key) ? find(key)->source() : table_->source();
}

std::string TomlTable::text(StringRef key) const { return has(key) ? file_->text(*find(key), key) : ""; }

std::string TomlTable::requiredText(StringRef key, StringRef whyRequired) const {
  std::string value = text(key);
  if (StringRef(value).trim().empty()) fail(key, format("'{0}' is required: {1}", key, whyRequired));
  return value;
}

std::string TomlTable::choice(StringRef key, StringRef choices) const {
  const std::vector<std::string> known = splitList(choices, " ");
  const std::string typed = text(key);
  std::string value = StringRef(typed).lower();
  if (has(key) && !llvm::is_contained(known, value)) {
    fail(key, format("unknown value '{0}' for '{1}'{2}", typed, key, nearestOrAll(value, known)));
  }
  return value;
}

std::vector<std::string> TomlTable::texts(StringRef key) const {
  return has(key) ? file_->texts(*find(key), key) : std::vector<std::string>();
}

std::optional<unsigned> TomlTable::number(StringRef key) const {
  if (!has(key)) return std::nullopt;
  const std::optional<unsigned> value = find(key)->is_integer() ? find(key)->value<unsigned>() : std::nullopt;
  if (!value) fail(key, format("'{0}' takes a whole number, without quotes", key));
  return value;
}

bool TomlTable::flag(StringRef key, bool otherwise) const {
  if (!has(key)) return otherwise;
  if (!find(key)->is_boolean()) fail(key, format("'{0}' takes true or false", key));
  return find(key)->value_or(otherwise);
}

const toml::table* TomlTable::table(StringRef key) const {
  if (!has(key)) return nullptr;
  if (!find(key)->is_table()) fail(key, format("'{0}' is a table: write [{0}]", key));
  return find(key)->as_table();
}

std::vector<TomlTable> TomlTable::tables(StringRef key, StringRef keys) const {
  std::vector<TomlTable> found;
  if (!has(key)) return found;
  const toml::array* array = find(key)->as_array();
  if (array == nullptr || (!array->empty() && !array->is_array_of_tables())) {
    fail(key, format("'{0}' is a list of tables: write [[{0}]]", key));
    return found;
  }
  for (const toml::node& item : *array) found.emplace_back(*file_, *item.as_table(), keys);
  return found;
}

}  // namespace classlint
