// The changes that another version of a library might make. Each leaves a well-formed class file.
#include "tests/differential/generators.h"

namespace classlint::test::generated {
namespace {

constexpr unsigned kAccess = kAccPublic | kAccProtected | kAccPrivate;

bool isSpecial(const Member& member) { return startsWith(member.name, "<"); }

void toggleKind(Class& type) {
  type.flags = (type.flags & kAccPublic) | (type.has(kAccInterface) ? kAccAbstract : kAccInterface | kAccAbstract);
  if (!type.has(kAccInterface)) {
    type.members.push_back({"<init>", "()V", kAccPublic});
    return;
  }
  type.super = kObject;
  type.major = std::max(type.major, 52U);
  llvm::erase_if(type.members, [](const Member& member) { return member.name == "<init>"; });
  for (Member& member : type.members) {
    if (isSpecial(member) || member.name == "never") continue;
    member.flags =
        kAccPublic | (member.isMethod() ? member.flags & (kAccStatic | kAccAbstract) : kAccStatic | kAccFinal);
  }
}

void changeMember(Class& type, Member& member, Random& random) {
  const bool isInterface = type.has(kAccInterface);
  const bool fixedFlags = isInterface && (!member.isMethod() || type.major < 52);
  if (member.name == "<clinit>" || member.name == "never" || fixedFlags) return;
  const unsigned choice = random.below(member.name == "<init>" ? 2 : 6);
  if (choice < 2) {
    const unsigned access =
        isInterface ? kAccPrivate : random.pick<unsigned>({0, kAccProtected, kAccProtected, kAccPrivate});
    if (access != kAccPrivate || !member.has(kAccAbstract)) member.flags = (member.flags & ~kAccess) | access;
  } else if (choice == 2) {
    member.flags = (member.flags ^ kAccStatic) & ~kAccAbstract;
  } else if (choice == 3) {
    if (!isInterface && !member.has(kAccAbstract)) member.flags |= kAccFinal;
  } else if (member.isMethod() && !member.has(kAccStatic | kAccPrivate | kAccFinal)) {
    member.flags ^= kAccAbstract;
    type.flags |= type.has(kAccFinal) || random.percent(50) ? 0 : kAccAbstract;
  }
}

/// Copies the signature of another class's instance method, to override, hide or conflict with it.
void gainMethod(Class& type, const Class& other, Random& random) {
  for (const Member& method : other.members) {
    const auto same = [&](const Member& own) { return own.name == method.name; };
    if (!startsWith(method.name, "method") || llvm::any_of(type.members, same)) continue;
    const bool mustBeAbstract = type.has(kAccInterface) && type.major < 52;
    unsigned flags = kAccPublic | (mustBeAbstract || (type.has(kAccAbstract) && random.percent(50)) ? kAccAbstract : 0);
    if (!type.has(kAccInterface) && (flags & kAccAbstract) == 0) {
      flags = random.pick<unsigned>(
          {kAccPublic, kAccPublic | kAccFinal, kAccPublic | kAccStatic, kAccPrivate, kAccFinal, 0});
    }
    type.members.push_back({method.name, method.descriptor, flags});
  }
}

void gainSupertype(Class& type, const Class& other) {
  if (other.name == type.name || llvm::is_contained(type.supertypes(), other.name)) return;
  if (other.has(kAccInterface)) {
    type.interfaces.push_back(other.name);
  } else if (!type.has(kAccInterface)) {
    type.super = other.name;
  }
}

/// Makes the members private, and invites the other classes into a nest, most of them properly.
void hostNest(Class& type, Program& program, Random& random, unsigned release) {
  if (release < 11 || type.has(kAccInterface) || !type.nestHost.empty()) return;
  type.major = release + 44;
  for (Member& member : type.members) {
    if (member.has(kAccStatic) && !isSpecial(member)) member.flags = (member.flags & ~kAccess) | kAccPrivate;
  }
  for (Class& other : program.classes) {
    if (other.name == type.name || !other.nestMembers.empty()) continue;
    other.nestHost = type.name;
    if (random.percent(90) && !llvm::is_contained(type.nestMembers, other.name)) type.nestMembers.push_back(other.name);
  }
}

void seal(Class& type, const Program& program, Random& random, unsigned release) {
  if (type.has(kAccFinal) || !type.permitted.empty()) return;
  if (random.percent(80)) type.major = std::max(type.major, release + 44);
  type.permitted = {"@/a/Unknown"};
  for (const Class& other : program.classes) {
    if (random.percent(80)) type.permitted.push_back(other.name);
  }
}

void changeClass(Class& type, Program& program, Random& random, unsigned release) {
  const Class other = random.pick(program.classes);
  const unsigned member = type.members.empty() ? 0 : random.below(type.members.size());
  switch (random.below(24)) {
    case 0: type.flags &= ~kAccPublic; break;
    case 1: type.flags |= type.has(kAccAbstract) || !type.permitted.empty() ? 0 : kAccFinal; break;
    case 2: type.flags |= type.has(kAccFinal) ? 0 : kAccAbstract; break;
    case 3: toggleKind(type); break;
    case 4:
    case 5: type.super = kObject; break;
    case 6:
    case 7: llvm::erase_if(type.interfaces, [&](const std::string&) { return random.percent(70); }); break;
    case 8:
    case 9: gainSupertype(type, other); break;
    case 10: type.major = random.percent(30) ? release + 45 : type.major; break;
    case 11: seal(type, program, random, release); break;
    case 12: hostNest(type, program, random, release); break;
    case 13:
    case 14: gainMethod(type, other, random); break;
    case 15:
    case 16:
    case 17:
      if (!type.members.empty()) type.members.erase(type.members.begin() + member);
      break;
    default:
      if (!type.members.empty()) changeMember(type, type.members[member], random);
  }
}

}  // namespace

void skew(Program& program, Random& random, unsigned release) {
  const unsigned index = random.below(program.classes.size());
  Class type = program.classes[index];
  const unsigned choice = random.below(100);
  const bool copies = choice >= (program.loaders.size() > 1 ? 55 : 75);
  if (choice < 7 && program.classes.size() > 1) {
    program.classes.erase(program.classes.begin() + index);
    return;
  }
  if (choice >= 10 && (!copies || random.percent(50))) changeClass(type, program, random, release);
  if (choice < 10 || copies) type.loader = random.below(program.loaders.size());
  if (copies) type.jar = random.percent(75) ? 0 : 2;
  const auto samePlace = [&](const Class& other) {
    return other.name == type.name && other.loader == type.loader && other.jar == type.jar;
  };
  if (!copies) program.classes.erase(program.classes.begin() + index);
  llvm::erase_if(program.classes, samePlace);
  program.classes.push_back(type);
}

}  // namespace classlint::test::generated
