#include "tests/deployment/deployed.h"

#include <gtest/gtest.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

#include "analyzer/deployment/config/config_writer.h"
#include "analyzer/deployment/text.h"
#include "analyzer/deployment/virtual_file.h"

namespace classlint::test {
namespace {

Expected<Description> describe(DeploymentRequest request, ArchiveStore& archives) {
  if (request.jdk.empty()) request.jdk = defaultJdk().path;
  return describeDeployment(request, Texts{"missing-class", "shadowed-class"}, archives);
}

std::string nameOf(const Location& location) {
  return llvm::sys::path::filename(StringRef(location.text()).rtrim('/')).str();
}

void list(ArrayRef<Step> steps, Texts& facts) {
  for (const Step& step : steps) {
    std::string fact = classlint::format("step {0} {1} {2}", static_cast<int>(step.action), step.loader, step.why);
    for (const NameFilter& filter : step.filters) {
      fact += filter.otherwise ? " | all but" : " | only";
      for (const NameFilter::Clause& clause : filter.clauses) {
        fact += classlint::format(" {0}/{1}/{2}", static_cast<int>(clause.match), clause.accept, clause.pattern);
      }
    }
    facts.push_back(fact);
  }
}

/// All that findings depend on, besides the entry points and the problems.
Texts factsOf(const Deployment& deployment) {
  Texts facts = deployment.assumptions;
  for (const Loader& loader : deployment.loaders) {
    facts.push_back(classlint::format("loader {0} {1} {2}", loader.name, loader.parent.value_or(0), loader.delegation));
    for (const Root& root : loader.roots) {
      facts.push_back(classlint::format("root {0} {1} {2}", nameOf(root.location), root.listing,
                                        root.artifact.value_or(Artifact()).version));
    }
    list(loader.classSteps, facts);
    list(loader.resourceSteps, facts);
  }
  llvm::append_range(facts, deployment.jvm.addExports);
  llvm::append_range(facts, deployment.jvm.addModules);
  return facts;
}

}  // namespace

Deployed::Deployed(DeploymentRequest request)
    : description_(must(describe(std::move(request), workspace_->archives()))),
      loaders_(must(Loaders::build(*workspace_, description_.deployment, *description_.jdk))) {}

LoaderId Deployed::loader(StringRef name) const {
  Texts names;
  for (const Loader& each : deployment().loaders) {
    if (each.name == name) return names.size();
    names.push_back(each.name);
  }
  throw std::runtime_error("no loader " + name.str() + " among " + llvm::join(names, ", "));
}

Texts Deployed::path(StringRef loaderName) const {
  Texts names;
  for (const Root& root : deployment().loaders[loader(loaderName)].roots) {
    if (!root.partOfJdk) names.push_back(nameOf(root.location));
  }
  return names;
}

std::string Deployed::source(StringRef loaderName, StringRef className) const {
  const Class* found = loaders_->locate(loader(loaderName), loaders_->intern(replaced(className, '.', '/')));
  if (found == nullptr) return "nowhere";
  if (found->isAssumed()) return "assumed";
  return found->jdk ? "jdk" : nameOf(found->element->root->location);
}

std::string Deployed::resourceSource(StringRef loaderName, StringRef name) const {
  const std::vector<Loaders::Resource> found = loaders_->resources(loader(loaderName), name);
  return found.empty() ? "nowhere" : nameOf(found.front().element->root->location);
}

Texts Deployed::entries() const {
  Texts all;
  for (const EntryPoint& entry : deployment().entries) {
    Texts parts = entry.classes;
    if (!entry.main.empty()) parts.push_back(entry.main);
    if (!entry.agent.empty()) parts.push_back(entry.agent);
    for (const Location& archive : entry.archives) parts.push_back(nameOf(archive));
    llvm::append_range(parts, entry.components);
    for (const std::string& part : parts) all.push_back(deployment().loaders[entry.loader].name + ": " + part);
  }
  return all;
}

Texts Deployed::problems() const {
  Texts all;
  for (const InputProblem& problem : deployment().problems) {
    all.push_back((problem.routine ? "note " : "error ") + nameOf(problem.location));
  }
  return all;
}

void Deployed::expectRoundTrip() const {
  const TempDir elsewhere;
  const std::string printed = writeConfig(description_, elsewhere.path());
  const Deployed again({.config = elsewhere.file("classlint.toml", printed), .jdk = description_.jdk->home()});
  EXPECT_EQ(factsOf(again.deployment()), factsOf(deployment()));
  EXPECT_EQ(again.entries(), entries());
  EXPECT_EQ(again.problems(), problems());
  EXPECT_EQ(writeConfig(again.description_, elsewhere.path()), printed);
}

std::string refusal(DeploymentRequest request) {
  ArchiveStore archives;
  return errorOf(describe(std::move(request), archives));
}

Files classesNamed(StringRef names) {
  Files files;
  for (const std::string& name : splitList(names, " ")) files[replaced(name, '.', '/') + ".class"] = name;
  return files;
}

std::string jarBytes(const Files& files) { return readFile(TempDir().jar("nested.jar", files)); }

Files manifestOf(StringRef attributes) {
  return {{"META-INF/MANIFEST.MF", "Manifest-Version: 1.0\n" + attributes.str() + "\n"}};
}

Files under(StringRef folder, const Files& files) {
  Files moved;
  for (const auto& [name, contents] : files) moved[folder.str() + "/" + name] = contents;
  return moved;
}

}  // namespace classlint::test
