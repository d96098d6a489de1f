#include "tests/cases/builder.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Regex.h>

namespace classlint::test {

void Builder::build(const std::vector<const Case*>& cases) {
  while (buildNextWave(cases)) {
  }
  for (const Case* subject : cases) {
    for (const auto& [name, library] : subject->libraries) {
      if (!hasAll(*subject, {name}))
        throw std::runtime_error(format("{0}: {1} needs an unknown library", subject->name, name));
    }
  }
}

bool Builder::buildNextWave(const std::vector<const Case*>& cases) {
  struct Batch {
    std::vector<Key> keys;
    std::vector<Compilation> compilations;
  };
  std::map<unsigned, Batch> byJdk;
  for (const Case* subject : cases) {
    for (const auto& [name, library] : subject->libraries) {
      if (hasAll(*subject, {name}) || !hasAll(*subject, library.against) || !hasAll(*subject, library.from)) continue;
      Batch& batch = byJdk[library.javac];
      batch.keys.emplace_back(subject, name);
      batch.compilations.push_back({library.files, merged(*subject, library.against), library.options});
    }
  }
  for (const auto& [release, batch] : byJdk) {
    const std::vector<Files> compiled = compileAll(batch.compilations, jdkFor(release).value());
    for (size_t index = 0; index < compiled.size(); ++index) {
      const auto& [subject, name] = batch.keys[index];
      built_[batch.keys[index]] = package(*subject, subject->libraries.at(name), compiled[index]);
    }
  }
  return !byJdk.empty();
}

bool Builder::hasAll(const Case& subject, const std::vector<std::string>& names) const {
  return llvm::all_of(names, [&](const std::string& name) { return built_.contains({&subject, name}); });
}

Files Builder::merged(const Case& subject, const std::vector<std::string>& names) const {
  Files files;
  for (const std::string& name : names) files = merge(std::move(files), built_.at({&subject, name}));
  return files;
}

Files Builder::package(const Case& subject, const Library& library, const Files& compiled) {
  constexpr size_t kMajorVersionLowByte = 7;
  Files files;
  for (auto& file : merge(compiled, merged(subject, library.from))) {
    if (llvm::any_of(library.drop,
                     [&](const std::string& pattern) { return llvm::Regex(pattern).match(file.first); })) {
      continue;
    }
    StringRef stem = file.first;
    const bool isClass = stem.consume_back(".class");
    if (isClass && library.major != 0) file.second.at(kMajorVersionLowByte) = static_cast<char>(library.major);
    files[library.under + stem.str() + (isClass ? library.suffix : "")] = file.second;
  }
  return library.signer.empty() ? files : sign(files, library.signer);
}

Files Builder::sign(const Files& files, const std::string& signer) {
  const JdkHome& jdk = defaultJdk();
  const std::string store = keys_ / (signer + ".p12");
  const char* const quick = "-J-XX:TieredStopAtLevel=1";
  if (!llvm::sys::fs::exists(store)) {
    mustRun({jdk.tool("keytool"), quick, "-genkeypair", "-keyalg", "EC", "-storetype", "PKCS12", "-keystore", store,
             "-storepass", "fixture", "-alias", signer, "-dname", "CN=" + signer});
  }
  const TempDir work;
  const std::string jar = work.jar("signed.jar", files);
  mustRun({jdk.tool("jarsigner"), quick, "-keystore", store, "-storepass", "fixture", jar, signer});
  mustRun({jdk.tool("jar"), quick, "xf", jar}, {.directory = work.tree("contents", {})});
  return readTree(work / "contents");
}

void Builder::deploy(const Case& subject, const Variant& variant, const TempDir& folder) const {
  writeTree(folder.path(), subject.looseFiles);
  for (const auto& [path, name] : variant.placements) {
    const Files& files = built_.at({&subject, name});
    subject.libraries.at(name).folder ? folder.tree(path, files) : folder.jar(path, files);
  }
  folder.file("classlint.toml", variant.layout.configuration());
}

}  // namespace classlint::test
