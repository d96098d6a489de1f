#include "explain/explain.h"

#include <set>

#include "explain/clues.h"
#include "model/wording.h"

namespace classlint {
namespace {

using Verdict = Explanation::Verdict;

constexpr size_t kFramesSearched = 4;

/// Findings are sorted worst first, so of equal matches the first is the best.
std::optional<size_t> bestMatch(const Report& report, llvm::function_ref<unsigned(const Finding&)> score) {
  std::optional<size_t> best;
  unsigned highest = 0;
  for (size_t index = 0; index < report.findings.size(); ++index) {
    const unsigned points = score(report.findings[index]);
    if (points > highest) best = index;
    highest = std::max(highest, points);
  }
  return best;
}

std::set<Copy> definitionsOf(ArrayRef<Sighting> sightings) {
  std::set<Copy> copies;
  for (const Sighting& sighting : sightings) {
    if (sighting.found) copies.insert(*sighting.found);
  }
  return copies;
}

std::string whereText(const std::string& className, const std::set<Copy>& copies) {
  std::vector<std::string> places;
  places.reserve(copies.size());
  for (const Copy& copy : copies)
    places.push_back(copy.archive.empty() ? "the JDK" : copy.archive + " in loader " + copy.loader);
  return className + " loads from " + listed(places) + ".";
}

class Explainer {
 public:
  Explainer(const Thrown& thrown, const Report& report, Locate locate)
      : thrown_(thrown), clues_(thrown), report_(report), locate_(locate) {}

  std::optional<Explanation> run() {
    if (clues_.isAboutLoading()) {
      if (const auto found = bestMatch(report_, [&](const Finding& finding) { return matchOf(finding); })) {
        return Explanation{thrown_, Verdict::Explained, found};
      }
      if (!clues_.uninitializedClass().empty()) return failedInitializer();
      if (is("NoClassDefFoundError") || is("ClassNotFoundException")) return absentClass();
      if (is("ClassCastException")) return cast();
      if (isOnlyAboutLoading()) return unpredicted();
    }
    return sideEffect();
  }

 private:
  [[nodiscard]] bool is(StringRef simpleName) const { return thrown_.type == "java.lang." + simpleName.str(); }

  /// Some types wrap another exception, or are also thrown for reasons that the jars do not show.
  [[nodiscard]] bool isOnlyAboutLoading() const {
    const StringRef message = thrown_.message;
    if (is("SecurityException")) return message.contains("package") || message.contains("digest");
    if (endsWith(thrown_.type, "ServiceConfigurationError"))
      return message.contains("not found") || message.contains("not a subtype");
    return !is("BootstrapMethodError");
  }

  [[nodiscard]] bool loadsFrom(const std::string& className, const std::string& archive) const {
    return llvm::any_of(locate_(className),
                        [&](const Sighting& each) { return each.found && each.found->archive == archive; });
  }

  /// A fault of a whole jar is thrown for whichever of its classes loads first.
  [[nodiscard]] unsigned matchOf(const Finding& finding) const {
    if (const unsigned points = clues_.match(finding)) return points;
    const Subject& subject = finding.subject;
    // A lambda's class is named after the class that makes it.
    if (finding.jvmError == thrown_.type && !subject.className.empty()) {
      const auto makesIt = [&](const Thrown::Frame& frame) { return frame.className == subject.className; };
      if (StringRef(thrown_.message).contains(subject.className + "$$Lambda")) return 1;
      if (is("BootstrapMethodError") && llvm::any_of(thrown_.frames, makesIt)) return 1;
    }
    if (finding.jvmError != thrown_.type || !subject.className.empty() || subject.archive.empty()) return 0;
    const bool named =
        llvm::any_of(clues_.classNames(), [&](const std::string& name) { return loadsFrom(name, subject.archive); });
    return named || StringRef(thrown_.message).contains("Manifest main attributes") ? 1 : 0;
  }

  [[nodiscard]] Explanation verdict(Verdict verdict, std::vector<std::string> sentences) const {
    return {thrown_, verdict, std::nullopt, std::move(sentences)};
  }

  [[nodiscard]] Explanation unpredicted() const {
    std::vector<std::string> sentences;
    bool twice = false;
    for (const std::string& name : ArrayRef<std::string>(clues_.classNames()).take_front(64)) {
      const std::vector<Sighting> sightings = locate_(name);
      if (llvm::any_of(sightings, [](const Sighting& each) { return each.isAssumed; })) {
        return verdict(Verdict::Possible, {name + " comes with the container, whose own classes were not read. Pass "
                                                  "--container NAME=HOME to check against them."});
      }
      const std::set<Copy> copies = definitionsOf(sightings);
      const bool own = llvm::any_of(copies, [](const Copy& copy) { return !copy.archive.empty(); });
      if (own && sentences.size() < 3) sentences.push_back(whereText(name, copies));
      twice |= copies.size() > 1;
    }
    if (twice && is("LinkageError")) {
      sentences.emplace_back("Classes that are made at run time can bring the two together. Keep one copy.");
      return verdict(Verdict::Possible, std::move(sentences));
    }
    if (is("VerifyError")) {
      sentences.emplace_back(
          "No change of supertypes explains it, and that is all that classlint verifies. A tool or an agent may have "
          "written bad bytecode.");
      return verdict(Verdict::Possible, std::move(sentences));
    }
    // The JVM puts a member in quotes.
    if (StringRef(thrown_.message).count('\'') % 2 != 0) {
      sentences.emplace_back("The message breaks off within its quotes. If the line was wrapped, join it.");
      return verdict(Verdict::Possible, std::move(sentences));
    }
    sentences.emplace_back(
        "No code here fails in this way. The log may come from other jars, another order or another JDK.");
    return verdict(Verdict::Impossible, std::move(sentences));
  }

  [[nodiscard]] Explanation failedInitializer() const {
    const std::string& name = clues_.uninitializedClass();
    const std::set<Copy> copies = definitionsOf(locate_(name));
    if (copies.empty()) return verdict(Verdict::Impossible, {"No loader here finds " + name + "."});
    return verdict(Verdict::Possible,
                   {whereText(name, copies),
                    "Its static initializer threw earlier, and no class-loading fault was found in it. "
                    "Look for the first ExceptionInInitializerError in the log."});
  }

  [[nodiscard]] std::optional<Explanation> absentClass() const {
    if (clues_.classNames().empty()) return std::nullopt;
    const std::string& name = clues_.classNames().front();
    const std::vector<Sighting> sightings = locate_(name);
    const std::set<Copy> copies = definitionsOf(sightings);
    if (copies.empty()) {
      return verdict(Verdict::Possible, {"No archive here has " + name +
                                         ", and no code here is seen to need it. A name that is read at run time, "
                                         "as from a configuration file, would fail so: add the library that has it."});
    }
    std::vector<std::string> blind;
    for (const Sighting& sighting : sightings) {
      if (!sighting.found) blind.push_back(sighting.asker);
    }
    if (blind.empty())
      return verdict(Verdict::Impossible, {whereText(name, copies), "Every loader that has archives finds it."});
    return verdict(Verdict::Possible, {whereText(name, copies), "A lookup by reflection through loader " +
                                                                    listed(blind) + " would not find it."});
  }

  /// Nothing, for a cast between different types that each have one definition: that is the program's own mistake.
  [[nodiscard]] std::optional<Explanation> cast() const {
    const StringRef message = StringRef(thrown_.message).split(" (").first;
    const auto [from, to] = message.split(" cannot be cast to ");
    const auto nameIn = [](StringRef part) {
      part.consume_front("class ");
      return part.take_while(isNameCharacter).str();
    };
    const std::string target = nameIn(to);
    if (target.empty()) return sideEffect();
    const std::set<Copy> copies = definitionsOf(locate_(target));
    if (copies.size() > 1) {
      return verdict(Verdict::Possible, {whereText(target, copies),
                                         "These are different classes of one name, so an object of one cannot be "
                                         "cast to another. Keep one copy, in a loader that both sides see."});
    }
    if (nameIn(from) != target) return sideEffect();
    return verdict(Verdict::Impossible,
                   {copies.empty() ? "No loader here finds " + target + "." : whereText(target, copies),
                    "It takes two loaders that each define it. A redeployment can leave an old loader behind."});
  }

  /// Some faults throw nothing themselves, and make the code that they touch misbehave.
  [[nodiscard]] std::optional<Explanation> sideEffect() const {
    const ArrayRef<Thrown::Frame> frames = ArrayRef<Thrown::Frame>(thrown_.frames).take_front(kFramesSearched);
    const auto touches = [&](const Finding& finding) -> unsigned {
      if (!finding.jvmError.empty() || finding.severity == Severity::Note) return 0;
      const Subject& subject = finding.subject;
      return llvm::any_of(frames, [&](const Thrown::Frame& frame) {
        return frame.className == subject.className || llvm::is_contained(subject.classes, frame.className) ||
               (subject.className.empty() && !subject.archive.empty() && loadsFrom(frame.className, subject.archive));
      });
    };
    const std::optional<size_t> found = bestMatch(report_, touches);
    if (!found) return std::nullopt;
    return Explanation{
        thrown_, Verdict::Possible, found, {"This is no linkage error, but the code that threw it has this fault."}};
  }

  const Thrown& thrown_;
  Clues clues_;
  const Report& report_;
  Locate locate_;
};

}  // namespace

std::vector<std::string> classesToVerify(ArrayRef<Thrown> exceptions) {
  std::vector<std::string> names;
  for (const Thrown& thrown : exceptions) {
    if (const Clues clues(thrown); thrown.type == "java.lang.VerifyError")
      llvm::append_range(names, clues.classNames());
  }
  return names;
}

std::vector<Explanation> explain(ArrayRef<Thrown> exceptions, const Report& report, Locate locate) {
  std::vector<Explanation> explanations;
  const bool isPartlyUnread = llvm::any_of(report.findings, isUnreadInput);
  // A NoClassDefFoundError and the ClassNotFoundException that caused it are one event.
  std::set<std::pair<std::optional<size_t>, std::vector<std::string>>> said;
  for (const Thrown& thrown : exceptions) {
    std::optional<Explanation> explanation = Explainer(thrown, report, locate).run();
    if (!explanation) continue;
    std::vector<std::string> gist = explanation->sentences;
    if (!explanation->finding && !endsWith(thrown.type, "ClassNotFoundException") &&
        !endsWith(thrown.type, "NoClassDefFoundError")) {
      gist.push_back(thrown.type + thrown.message);
    }
    if (isPartlyUnread && explanation->verdict == Verdict::Impossible) {
      explanation->verdict = Verdict::Possible;
      explanation->sentences.emplace_back("But some input could not be read, and may hold the cause.");
    }
    if (said.emplace(explanation->finding, std::move(gist)).second) explanations.push_back(std::move(*explanation));
  }
  return explanations;
}

}  // namespace classlint
