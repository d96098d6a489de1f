#pragma once

#include <toml++/toml.h>

#include "analyzer/deployment/config/config.h"

namespace classlint {

/// A TOML file being read. It keeps the first fault, so that reading can go on as if there were none.
class TomlFile {
 public:
  explicit TomlFile(std::string path) : path_(std::move(path)) {}

  [[nodiscard]] const std::string& path() const { return path_; }
  /// "file:line".
  [[nodiscard]] std::string where(const toml::source_region& region) const;
  void fail(const toml::source_region& region, StringRef message);
  [[nodiscard]] Error fault() const;

  std::string text(const toml::node& node, StringRef key);
  std::vector<std::string> texts(const toml::node& node, StringRef key);

 private:
  std::string path_;
  std::string fault_;
};

/// A table with known keys. An absent key gives an empty value.
class TomlTable {
 public:
  /// `keys` are separated by spaces.
  TomlTable(TomlFile& file, const toml::table& table, StringRef keys);

  [[nodiscard]] const toml::node* find(StringRef key) const { return table_->get(key); }
  [[nodiscard]] bool has(StringRef key) const { return find(key) != nullptr; }
  /// Of the key's value; or of the table, if it lacks the key.
  [[nodiscard]] const toml::source_region& source(StringRef key = {}) const;
  void fail(StringRef key, StringRef message) const { file_->fail(source(key), message); }

  [[nodiscard]] std::string text(StringRef key) const;
  [[nodiscard]] std::string requiredText(StringRef key, StringRef whyRequired) const;
  /// One of `choices`, which are separated by spaces.
  [[nodiscard]] std::string choice(StringRef key, StringRef choices) const;
  [[nodiscard]] Mention mention(StringRef key) const { return {text(key), file_->where(source(key))}; }
  [[nodiscard]] std::vector<std::string> texts(StringRef key) const;
  [[nodiscard]] std::optional<unsigned> number(StringRef key) const;
  [[nodiscard]] bool flag(StringRef key, bool otherwise) const;
  /// A table with any keys.
  [[nodiscard]] const toml::table* table(StringRef key) const;
  [[nodiscard]] std::vector<TomlTable> tables(StringRef key, StringRef keys) const;

 private:
  TomlFile* file_;
  const toml::table* table_;
};

}  // namespace classlint
