#pragma once

#include "cli/arguments.h"
#include "cli/console_progress.h"
#include "cli/session.h"
#include "remedies/remedies.h"

namespace classlint {

class Loaders;

/// All that a command works with. It also owns what is large, so that main can exit without taking it apart.
class Context {
 public:
  Context(raw_ostream& standardOut, raw_ostream& standardError)
      : out(standardOut), err(standardError), progress(standardError), session(progress) {}

  /// Write names from jars to these as `Styled{name}`, which also colours them when that is wanted.
  raw_ostream& out;
  raw_ostream& err;
  ConsoleProgress progress;
  Session session;

  Arguments arguments;
  DeploymentRequest request;  ///< The deployment that the options describe.

  [[nodiscard]] bool wantsJson() const { return arguments.value("--format") == "json"; }
  [[nodiscard]] bool verbose() const { return arguments.has("--verbose"); }

  struct Analyzed {
    const Description& description;
    const Analysis& analysis;
  };
  // The results of these live as long as this does.
  Expected<Description&> describe(const DeploymentRequest& deployment);
  Expected<Analyzed> analyze(Expected<Description&> description);
  Expected<Analyzed> analyze() { return analyze(describe(request)); }

  /// For the commands that have no findings to say it with.
  void warnOfUnreadInput(const Loaders& loaders) const;

  /// The findings of a deployment, with those that its `[[ignore]]` entries cover marked.
  Expected<Report&> check(const Analyzed& analyzed);

  /// Reads a file that a person wrote or saved, as UTF-8; "-" is standard input.
  Expected<std::string> readText(const std::string& path);

  /// The findings of a variant of a deployment, whose analysis is not kept.
  Expected<Report> recheck(const Description& description);

  /// Fixes for the causes of a report. Both arguments must outlive the result.
  Remedies remedies(const Description& description, const Report& report);

  template <typename T>
  T& keep(T value) {
    auto kept = std::make_shared<T>(std::move(value));
    kept_.insert(kept_.begin(), kept);
    return *kept;
  }

  ~Context() {
    // Newest first: each may refer to those before it.
    for (std::shared_ptr<void>& kept : kept_) kept.reset();
  }
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

 private:
  std::vector<std::shared_ptr<void>> kept_;
};

/// Runs the command that `words` name, and reports what goes wrong. `words` is without the program's name.
Exit runCommandLine(Context& context, std::vector<std::string> words);

}  // namespace classlint
