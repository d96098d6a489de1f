#pragma once

#include "tests/cases/case.h"

namespace classlint::test {

/// Builds the libraries of many cases together, so that javac starts a few times in all.
class Builder {
 public:
  void build(const std::vector<const Case*>& cases);

  /// Writes a variant's jars and its classlint.toml.
  void deploy(const Case& subject, const Variant& variant, const TempDir& folder) const;

 private:
  using Key = std::pair<const Case*, std::string>;

  /// Builds each library whose ingredients are built. False if there was none.
  bool buildNextWave(const std::vector<const Case*>& cases);
  [[nodiscard]] bool hasAll(const Case& subject, const std::vector<std::string>& names) const;
  [[nodiscard]] Files merged(const Case& subject, const std::vector<std::string>& names) const;
  Files package(const Case& subject, const Library& library, const Files& compiled);
  Files sign(const Files& files, const std::string& signer);

  std::map<Key, Files> built_;
  TempDir keys_;
};

}  // namespace classlint::test
