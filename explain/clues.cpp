#include "explain/clues.h"

#include <llvm/ADT/StringExtras.h>

#include "model/descriptor.h"
#include "model/jvm_error.h"
#include "model/name.h"

namespace classlint {
namespace {

StringRef simpleName(StringRef type) { return type.drop_front(type.rfind('.') + 1); }

/// Errors that stand for one another: a loader's exception and the JVM's error, and those that JDK 17 changed.
StringRef kindOf(StringRef type) {
  const StringRef name = simpleName(type);
  if (name == "ClassNotFoundException") return "NoClassDefFoundError";
  return name == "VerifyError" ? "IncompatibleClassChangeError" : name;
}

bool isInInitializerOf(const Site& site, StringRef className) {
  return site.className == className && site.method == "<clinit>";
}

}  // namespace

Clues::Clues(const Thrown& thrown) : thrown_(thrown), text_(dotted(thrown.message + "\n" + thrown.details)) {
  aboutLoading_ =
      llvm::any_of(ArrayRef<const char*>(kJvmErrorClasses).take_front(static_cast<size_t>(JvmError::ClassNotFound) + 1),
                   [&](const char* error) { return dotted(error) == thrown.type; });
  const auto isPart = [](char c) { return isNameCharacter(c) || c == '<' || c == '>'; };
  for (StringRef rest = text_; !rest.empty();) {
    rest = rest.drop_until(isPart);
    const StringRef word = rest.take_while(isPart);
    rest = rest.drop_front(word.size());
    // In a descriptor, "ZLjava.lang.String;" is a boolean and then a class.
    const size_t type = word.find_first_not_of("BCDFIJSZ");
    if (startsWith(rest, ";") && type != StringRef::npos && word[type] == 'L') addName(word.drop_front(type + 1));
    addName(word.trim('.'));
  }
  if (StringRef message = text_; message.consume_front("Could not initialize class ")) {
    uninitialized_ = message.take_while(isNameCharacter).rtrim('.').str();
  }
}

/// "a.B.m" may be a class, or a class and its member, or a package and its class.
void Clues::addName(StringRef name) {
  const auto [owner, member] = name.rsplit('.');
  for (const StringRef each : {name, owner}) {
    if (names_.insert(each).second && !each.empty()) classNames_.push_back(each.str());
  }
  names_.insert(member);
}

bool Clues::isThrownBy(const Finding& finding) const {
  if (finding.jvmError.empty()) return false;
  // Linking a lambda wraps what goes wrong in one of these, with the real error as its cause.
  const StringRef predicted = kindOf(finding.jvmError);
  const bool wraps = predicted == "BootstrapMethodError" || predicted == "InternalError";
  const bool constraint = finding.meeting && kindOf(thrown_.type) == "LinkageError";
  // An XML factory has an error of its own, with this one as its cause.
  const bool service = finding.rule == "broken-service" && kindOf(thrown_.type) == "ServiceConfigurationError";
  return wraps || constraint || service || predicted == kindOf(thrown_.type);
}

bool Clues::passesThrough(const Finding& finding) const {
  return llvm::any_of(finding.sites, [&](const Site& site) {
    return llvm::any_of(thrown_.frames, [&](const Thrown::Frame& frame) {
      return frame.className == site.className && (site.method.empty() || frame.method == site.method);
    });
  });
}

/// Up to JDK 11 a message has the descriptor, and later the parameters as Java writes them.
bool Clues::namesOtherOverload(const Subject& subject) const {
  const StringRef text = text_;
  if (!startsWith(subject.descriptor, "(") || !text.contains(subject.member + "(")) return false;
  std::vector<std::string> parameters;
  forEachParameter(subject.descriptor, [&](StringRef type) { parameters.push_back(javaType(type)); });
  const std::string raw = dotted(StringRef(subject.descriptor).split(')').first);
  return !text.contains(subject.member + raw + ")") &&
         !text.contains(subject.member + "(" + llvm::join(parameters, ", ") + ")");
}

unsigned Clues::matchMember(const Finding& finding) const {
  const Subject& subject = finding.subject;
  // An AbstractMethodError from compiled code has no message at all.
  if (thrown_.message.empty()) return passesThrough(finding) ? 1 : 0;
  // "Class a.B does not implement the requested interface a.I" names no member, nor does a service file's bad line.
  if (StringRef(text_).contains("does not implement") || StringRef(text_).contains("configuration-file syntax"))
    return mentions(subject.className) ? 2 : 0;
  if (!mentions(subject.member) || namesOtherOverload(subject)) return 0;
  if (mentions(subject.className)) return 4;
  // The message may name the declarer where the call names a subclass, and before JDK 21 a field's names no class.
  if (!thrown_.frames.empty()) return passesThrough(finding) ? 2 : 0;
  return !StringRef(thrown_.message).contains('.') || finding.rule == "abstract-method" ? 2 : 0;
}

unsigned Clues::match(const Finding& finding) const {
  if (!uninitialized_.empty()) {
    const auto inInitializer = [&](const Site& site) { return isInInitializerOf(site, uninitialized_); };
    const bool there = llvm::any_of(finding.path, inInitializer) || llvm::any_of(finding.sites, inInitializer) ||
                       finding.failedInitializer == uninitialized_;
    return there && !finding.jvmError.empty() && finding.evidence != "guarded" ? 1 : 0;
  }
  const Subject& subject = finding.subject;
  // The factory that a property names is looked up like any class.
  if (finding.rule == "broken-service" && endsWith(thrown_.type, "ClassNotFoundException"))
    return mentions(subject.member) ? 1 : 0;
  if (!isThrownBy(finding)) return 0;
  const unsigned named = !subject.member.empty()                                    ? matchMember(finding)
                         : mentions(subject.className) || mentions(subject.package) ? 4
                                                                                    : 0;
  // Before JDK 16 this message names no class.
  if (named == 0 && thrown_.message == "Cannot inherit from final class")
    return finding.jvmError == thrown_.type && StringRef(finding.message).contains("inherit from final") ? 1 : 0;
  // That of `asSubclass` names only the class that is narrowed.
  if (named == 0 && finding.rule == "cross-loader-cast" && !thrown_.frames.empty() &&
      thrown_.frames.front().method == "asSubclass")
    return passesThrough(finding) ? 1 : 0;
  // The messages of method handles have only the simple names of types.
  if (named == 0 && finding.meeting) return mentions(simpleName(subject.className).str()) ? 1 : 0;
  if (named == 0 && finding.rule == "prohibited-package") {
    return mentions(StringRef(subject.className).rsplit('.').first.str()) ? 1 : 0;
  }
  return named == 0 ? 0 : named + (passesThrough(finding) ? 1 : 0);
}

}  // namespace classlint
