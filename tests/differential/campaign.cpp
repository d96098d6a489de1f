#include "tests/differential/campaign.h"

#include <cstdlib>
#include <iostream>

#include <gtest/gtest.h>
#include <llvm/Support/Regex.h>

namespace classlint::test::generated {
namespace {

constexpr uint64_t kBatchSize = 200;
constexpr unsigned kMostShrunk = 2;

uint64_t setting(const char* name, uint64_t otherwise) {
  const char* const value = std::getenv(name);
  return value != nullptr ? std::stoull(value) : otherwise;
}

/// Numbers the classes, supertypes, members and statements of a program, and removes those that `drop` chooses.
Program without(Program program, const std::function<bool(size_t)>& drop) {
  size_t next = 0;
  const auto sift = [&](auto& items, const auto& removable) {
    llvm::erase_if(items, [&](const auto& item) { return removable(item) && drop(next++); });
  };
  const auto always = [](const auto&) { return true; };
  const auto notMain = [](const Member& member) { return member.name != "main"; };
  // Without these, two copies of a class might not both load.
  const auto loadsCopies = [](const std::string& name) { return name.find("/Copies") != std::string::npos; };
  sift(program.uses, always);
  for (Class& type : program.classes) {
    if (loadsCopies(type.name)) continue;
    for (Member& member : type.members) {
      sift(member.body, [&](const Statement& statement) { return !loadsCopies(statement.target.owner); });
    }
    sift(type.members, notMain);
    sift(type.interfaces, always);
    if (type.super != kObject && drop(next++)) type.super = kObject;
  }
  sift(program.classes, [](const Class& type) { return type.name.find("/Main") == std::string::npos; });
  return program;
}

/// Tries every single removal in one batch, and then as many of the harmless ones together as it can.
Program shrink(Program program, const std::string& disagreement, const Campaign& campaign) {
  for (;;) {
    size_t parts = 0;
    without(program, [&](size_t) { return ++parts == 0; });
    std::vector<Program> singles;
    for (size_t part = 0; part < parts; ++part)
      singles.push_back(without(program, [&](size_t each) { return each == part; }));
    if (singles.empty()) return program;
    const std::vector<Judgement> alone = campaign.judge(singles);

    std::set<size_t> dropped;
    std::vector<Program> growing;
    for (size_t part = 0; part < parts; ++part) {
      if (alone[part].disagreement != disagreement) continue;
      dropped.insert(part);
      growing.push_back(without(program, [&](size_t each) { return dropped.contains(each); }));
    }
    if (growing.empty()) return program;
    const std::vector<Judgement> together = campaign.judge(growing);
    size_t best = growing.size() - 1;
    while (best > 0 && together[best].disagreement != disagreement) --best;
    program = growing[best];
  }
}

}  // namespace

std::map<std::string, unsigned> runCampaign(const Campaign& campaign) {
  const uint64_t first = setting("CLASSLINT_SEED", 1);
  const uint64_t end = first + setting("CLASSLINT_PROGRAMS", campaign.defaultPrograms);
  std::map<std::string, unsigned> outcomes;
  std::map<std::string, std::vector<uint64_t>> disagreements;
  for (uint64_t start = first; start < end; start += kBatchSize) {
    std::vector<Program> programs;
    for (uint64_t seed = start; seed < std::min(end, start + kBatchSize); ++seed)
      programs.push_back(campaign.generate(seed));
    uint64_t seed = start;
    for (const Judgement& judgement : campaign.judge(programs)) {
      ++outcomes[judgement.outcome];
      if (!judgement.disagreement.empty()) {
        disagreements[judgement.disagreement].push_back(seed);
        std::cout << "Seed " << seed << ": " << judgement.disagreement << "\n" << judgement.details;
      }
      ++seed;
    }
  }
  for (const auto& [outcome, count] : outcomes) std::cout << classlint::format("{0,8} {1}\n", count, outcome);

  uint64_t shrinks = setting("CLASSLINT_SHRINK", kMostShrunk);
  for (const auto& [disagreement, seeds] : disagreements) {
    Program program = campaign.generate(seeds.front());
    if (shrinks > 0) {
      --shrinks;
      program = shrink(program, disagreement, campaign);
    }
    const std::string listing = describe(program);
    ADD_FAILURE() << seeds.size() << " times " << disagreement << "; seeds " << ::testing::PrintToString(seeds) << "\n"
                  << listing;
  }
  return outcomes;
}

std::string slotPrefix(size_t slot) { return classlint::format("program{0}x", slot); }

std::optional<size_t> slotIn(StringRef text) {
  static const llvm::Regex kPrefix("program([0-9]+)x");
  SmallVector<StringRef> match;
  return kPrefix.match(text, &match) ? std::optional(std::stoul(match[1].str())) : std::nullopt;
}

std::vector<unsigned> availableReleases() {
  std::vector<unsigned> releases;
  for (const unsigned release : std::set<unsigned>{8, 11, 17, 21, 25, defaultJdk().release}) {
    if (findJdk(release)) releases.push_back(release);
  }
  return releases;
}

}  // namespace classlint::test::generated
