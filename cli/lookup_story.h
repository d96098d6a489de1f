#pragma once

#include "rules/support/catalog.h"

namespace classlint {

/// One lookup of a class or resource, in words.
struct LookupStory {
  std::string name;
  bool isResource = false;
  std::string from;

  struct Step {
    unsigned depth = 0;
    std::string loader;
    std::string action;   ///< "asks platform", "searches its own path".
    std::string why;      ///< The container's own reason, if it has one.
    std::string outcome;  ///< "delegated", "filtered", "missed", "found" or "owned-by-module".
  };
  std::vector<Step> steps;

  struct Definition {
    Copy copy;
    std::string location;
    std::string entry;
    std::string grade;  ///< Of a hidden copy, against the winner.
  };
  std::optional<Definition> winner;
  std::vector<Definition> hidden;
  std::vector<Definition> unseen;  ///< In loaders that this lookup never asks.
  std::string problem;             ///< What the JVM throws instead of returning the winner.
};

LookupStory tellClassLookup(const Loaders& loaders, LoaderId asker, Name name);
LookupStory tellResourceLookup(const Loaders& loaders, LoaderId asker, StringRef name);

}  // namespace classlint
