// `trace` must give the order in which the JVM runs the initializers.
#include <gmock/gmock.h>
#include <llvm/ADT/StringExtras.h>

#include "tests/differential/campaign.h"
#include "tests/differential/generators.h"
#include "tests/support/classlint.h"

namespace classlint::test::generated {
namespace {

using Names = std::vector<std::string>;

struct Orders {
  Names actual;
  Names certain;
  Names predicted;  ///< Certain or possible.
};

bool anyStatement(const Class& type, const std::function<bool(const Statement&)>& test) {
  return llvm::any_of(type.members, [&](const Member& member) { return llvm::any_of(member.body, test); });
}

bool announces(const Program& program, StringRef dottedName) {
  return llvm::any_of(program.classes, [&](const Class& type) {
    return type.name == "@/" + dottedName.split('.').second.str() &&
           anyStatement(type, [](const Statement& each) { return each.kind == Statement::Kind::Announce; });
  });
}

bool branches(const Program& program) {
  return llvm::any_of(program.classes, [](const Class& type) {
    return anyStatement(type, [](const Statement& each) { return each.condition != Statement::Condition::None; });
  });
}

bool within(const Names& some, const Names& all) {
  return llvm::all_of(some, [&](const std::string& name) { return llvm::is_contained(all, name); });
}

Judgement compare(const Program& program, const JvmVerdict& jvm, const Orders& orders) {
  Judgement judgement{
      .outcome = branches(program) ? "with branches" : "in a straight line",
      .details = classlint::format("JVM: {0}\ncertain: {1}\npredicted: {2}\n", llvm::join(orders.actual, " "),
                                   llvm::join(orders.certain, " "), llvm::join(orders.predicted, " "))};
  if (!jvm.thrown.empty()) {
    judgement.disagreement = "the generated program threw " + jvm.thrown;
    judgement.details += jvm.output;
  } else if (!within(orders.actual, orders.predicted)) {
    judgement.disagreement = "an initializer ran unpredicted";
  } else if (!within(orders.certain, orders.actual)) {
    judgement.disagreement = "a certain initializer did not run";
  } else if (!branches(program) && orders.predicted != orders.actual) {
    judgement.disagreement = "another order";
  } else if (!branches(program) && orders.certain != orders.actual) {
    judgement.disagreement = "needless doubt";
  }
  return judgement;
}

std::vector<Judgement> judge(const std::vector<Program>& programs, const JdkHome& jdk) {
  const TempDir folder;
  std::vector<Layout> layouts;
  std::string configuration;
  for (const Program& program : programs) {
    layouts.push_back(deploy(program, slotPrefix(layouts.size()), folder.path()));
    configuration += layouts.back().configuration();
  }
  const std::string file = folder.file("classlint.toml", configuration);
  const llvm::json::Object trace =
      runClasslint({"trace", "--config", file, "--jdk", jdk.path, "--format", "json"}).json();
  std::vector<Orders> orders(programs.size());
  for (const llvm::json::Object& event : objectsAt(trace, "events")) {
    const std::string name = textAt(event, "class");
    const std::optional<size_t> slot = slotIn(name);
    if (textAt(event, "event") != "initialize" || !slot || !announces(programs.at(*slot), name)) continue;
    orders[*slot].predicted.push_back(name);
    if (textAt(event, "certain") == "true") orders[*slot].certain.push_back(name);
  }
  std::vector<Judgement> judgements;
  for (const JvmVerdict& verdict : runOnJvm(layouts, folder.path(), jdk)) {
    const size_t slot = judgements.size();
    orders[slot].actual = verdict.initializedClasses();
    judgements.push_back(compare(programs[slot], verdict, orders[slot]));
  }
  return judgements;
}

class Initialization : public ::testing::TestWithParam<unsigned> {};

TEST_P(Initialization, AgreesWithTheJvm) {
  const JdkHome jdk = findJdk(GetParam()).value();
  runCampaign(
      {.generate =
           [&](uint64_t seed) { return generateInitializationProgram(seed * 100 + jdk.release, seed % 4 == 0); },
       .judge = [&](const std::vector<Program>& programs) { return judge(programs, jdk); },
       .defaultPrograms = 200});
}

INSTANTIATE_TEST_SUITE_P(, Initialization, ::testing::ValuesIn(availableReleases()),
                         [](const auto& test) { return "jdk" + std::to_string(test.param); });

}  // namespace
}  // namespace classlint::test::generated
