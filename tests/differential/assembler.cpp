// Turns a generated class into a class file.
#include <llvm/ADT/StringExtras.h>

#include "analyzer/classfile/bytecode.h"
#include "tests/differential/program.h"

namespace classlint::test::generated {
namespace {

using Kind = Statement::Kind;

constexpr unsigned kFirstWithStackMaps = 50;
constexpr unsigned kRoomyStackAndLocals = 8;

Reference bootstrap(const std::string& owner, const std::string& name, const std::string& rest) {
  return {"java/lang/invoke/" + owner, name, "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;" + rest};
}

/// Generated methods take and return only references.
unsigned parameterCount(StringRef descriptor) { return descriptor.split(')').first.count(';'); }
bool yieldsValue(StringRef descriptor) { return !endsWith(descriptor, ")V"); }

class MethodAssembler {
 public:
  MethodAssembler(const Program& program, const Class& type, const Member& method, Constants& constants,
                  std::vector<Member>& lambdaBodies)
      : program_(program), type_(type), method_(method), constants_(constants), lambdaBodies_(lambdaBodies) {}

  Bytes codeAttribute() {
    if (method_.name == "<init>") code_.u1(kAload0), invoke(kInvokespecial, {type_.super, "<init>", "()V"});
    for (const Statement& statement : method_.body) wrapped(statement);
    if (method_.body.empty() || method_.body.back().kind < Kind::ReturnArgument) finish();
    std::vector<Bytes> attributes;
    if (!frames_.empty() && type_.major >= kFirstWithStackMaps) {
      attributes.push_back(constants_.attribute("StackMapTable", Bytes().table(frames_)));
    }
    Bytes contents;
    contents.u2(kRoomyStackAndLocals).u2(kRoomyStackAndLocals).u4(code_.data.size()).raw(code_.data);
    return constants_.attribute("Code", contents.table(handlers_).table(attributes));
  }

 private:
  [[nodiscard]] size_t here() const { return code_.data.size(); }

  void finish() { yieldsValue(method_.descriptor) ? code_.u1(kAconstNull).u1(kAreturn) : code_.u1(kReturn); }
  void constant(unsigned index) { code_.u1(kLdcW).u2(index); }
  void onType(Opcode opcode, const std::string& name) { code_.u1(opcode).u2(constants_.type(name)); }
  void invoke(Opcode opcode, const Reference& target) { code_.u1(opcode).u2(constants_.member(target)); }

  size_t jump(Opcode opcode) {
    code_.u1(opcode).u2(0);
    return here() - 3;
  }

  void land(size_t jump) { code_.data.replace(jump + 1, 2, Bytes().u2(here() - jump).data); }

  /// A full frame (JVMS 4.7.4), whose only local is `this`.
  void frame(const std::vector<std::string>& stack) {
    const auto object = [&](const std::string& name) { return Bytes().u1(7).u2(constants_.type(name)); };
    std::vector<Bytes> locals;
    if (!method_.has(kAccStatic)) locals.push_back(object(type_.name));
    std::vector<Bytes> items;
    llvm::transform(stack, std::back_inserter(items), object);
    frames_.push_back(Bytes().u1(255).u2(here() - afterLastFrame_).table(locals).table(items));
    afterLastFrame_ = here() + 1;
  }

  /// With null arguments, and its result dropped.
  void call(Opcode opcode, const Reference& target) {
    const unsigned parameters = parameterCount(target.descriptor);
    code_.raw(std::string(parameters, kAconstNull));
    invoke(opcode, target);
    if (opcode == kInvokeinterface) code_.u1(parameters + 1).u1(0);
    if (yieldsValue(target.descriptor)) code_.u1(kPop);
  }

  void access(Opcode opcode, const Reference& field) {
    const bool writes = opcode == kPutstatic || opcode == kPutfield;
    if (writes) code_.u1(field.descriptor == "I" ? kIconst0 : kAconstNull);
    invoke(opcode, field);
    if (!writes) code_.u1(kPop);
  }

  /// Takes the receiver from the stack.
  void use(const Reference& target, bool writes) {
    if (!target.isMethod()) return access(writes ? kPutfield : kGetfield, target);
    call(target.onInterface ? kInvokeinterface : kInvokevirtual, target);
  }

  void useInstanceOf(const std::string& name) {
    for (const Statement& each : program_.uses) {
      if (!program_.ancestors.at(name).contains(each.target.owner)) continue;
      code_.u1(kDup);
      use(each.target, each.kind == Kind::Write);
    }
    code_.u1(kPop);
  }

  void makeLambda(const Reference& implemented, const Reference& body) {
    const Reference factory = bootstrap("LambdaMetafactory", "metafactory",
                                        "Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodType;Ljava/lang/invoke/"
                                        "MethodHandle;Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;");
    const unsigned signature = constants_.methodType(implemented.descriptor);
    const unsigned handle = constants_.handle(HandleKind::InvokeStatic, body);
    const unsigned site =
        constants_.dynamic(factory, {signature, handle, signature}, implemented.name, "()L" + implemented.owner + ";");
    code_.u1(kInvokedynamic).u2(site).u2(0);
  }

  void lambda(const Reference& implemented) {
    const std::string name = "lambda$" + std::to_string(lambdaBodies_.size());
    lambdaBodies_.push_back({name, implemented.descriptor, kAccPrivate | kAccStatic | kAccSynthetic});
    makeLambda(implemented, {type_.name, name, implemented.descriptor, type_.has(kAccInterface)});
    useInstanceOf(implemented.owner);
  }

  /// Through an interface of its own, which keeps the programs of one deployment from calling each other's lambdas.
  void methodReference(const Reference& target) {
    const Reference run{"@/Task", "run", "()V", true};
    makeLambda(run, target);
    call(kInvokeinterface, run);
  }

  void handle(const Reference& target) {
    constant(constants_.handle(target.isMethod() ? HandleKind::InvokeStatic : HandleKind::GetStatic, target));
    call(kInvokevirtual,
         {"java/lang/invoke/MethodHandle", "invoke", target.isMethod() ? target.descriptor : "()Ljava/lang/Object;"});
  }

  void dynamicConstant(const Reference& field) {
    const Reference invoker =
        bootstrap("ConstantBootstraps", "invoke",
                  "Ljava/lang/Class;Ljava/lang/invoke/MethodHandle;[Ljava/lang/Object;)Ljava/lang/Object;");
    constant(constants_.dynamic(invoker, {constants_.handle(HandleKind::GetStatic, field)}, "_", "Ljava/lang/Object;"));
    code_.u1(kPop);
  }

  void dottedName(const std::string& before, const std::string& name) {
    constant(constants_.string(before + llvm::join(llvm::split(name, '/'), ".")));
  }

  void forName(const std::string& name, bool initializes) {
    dottedName("", name);
    if (!initializes) {
      code_.u1(kIconst0);
      constant(constants_.type(type_.name));
      invoke(kInvokevirtual, {"java/lang/Class", "getClassLoader", "()Ljava/lang/ClassLoader;"});
    }
    const std::string more = initializes ? "" : "ZLjava/lang/ClassLoader;";
    invoke(kInvokestatic, {"java/lang/Class", "forName", "(Ljava/lang/String;" + more + ")Ljava/lang/Class;"});
    code_.u1(kPop);
  }

  void announce() {
    invoke(kGetstatic, {"java/lang/System", "out", "Ljava/io/PrintStream;"});
    dottedName("init ", type_.name);
    invoke(kInvokevirtual, {"java/io/PrintStream", "println", "(Ljava/lang/String;)V"});
  }

  void construct(const std::string& name) {
    onType(kNew, name);
    code_.u1(kDup);
    invoke(kInvokespecial, {name, "<init>", "()V"});
  }

  void superCall(const Reference& target) {
    if (method_.has(kAccStatic) || !llvm::is_contained(type_.supertypes(), target.owner)) return;
    code_.u1(kAload0);
    call(kInvokespecial, target);
  }

  void mergeArguments(const std::string& joined) {
    code_.u1(kAload0).u1(kAload0);
    const size_t first = jump(kIfnull);
    code_.u1(kPop).u1(kAload0 + 1);
    land(first);
    frame({joined});
    code_.u1(kPop).u1(kReturn);
  }

  void plain(const Statement& statement) {
    const Reference& target = statement.target;
    switch (statement.kind) {
      case Kind::Call: return call(kInvokestatic, target);
      case Kind::Read: return access(kGetstatic, target);
      case Kind::Write: return access(kPutstatic, target);
      case Kind::SuperCall: return superCall(target);
      case Kind::New: construct(target.owner); return useInstanceOf(target.owner);
      case Kind::Lambda: return lambda(target);
      case Kind::MethodReference: return methodReference(target);
      case Kind::Handle: return handle(target);
      case Kind::DynamicConstant: return dynamicConstant(target);
      case Kind::ForName: return forName(target.owner, true);
      case Kind::LoadByName: return forName(target.owner, false);
      case Kind::Announce: return announce();
      case Kind::MergeArguments: return mergeArguments(target.owner);
      case Kind::ReturnArgument: code_.u1(kAload0).u1(kAreturn); return;
      case Kind::ThrowArgument: code_.u1(kAload0).u1(kAthrow); return;
      case Kind::UseArgument: code_.u1(kAload0), use(target, false); return finish();
      case Kind::MethodType: constant(constants_.methodType(target.descriptor)); break;
      case Kind::ClassLiteral: constant(constants_.type(target.owner)); break;
      case Kind::NewArray: code_.u1(kIconst0), onType(kAnewarray, target.owner); break;
      case Kind::InstanceOf: construct(kObject), onType(kInstanceof, target.owner); break;
    }
    code_.u1(kPop);
  }

  void guarded(const Statement& statement) {
    const size_t start = here();
    code_.u1(kNop);
    plain(statement);
    const size_t end = jump(kGoto);
    handlers_.push_back(Bytes().u2(start).u2(end).u2(here()).u2(constants_.type(statement.caught)));
    frame({statement.caught});
    code_.u1(kPop);
    land(end);
    frame({});
  }

  /// Behind a test that no analysis can decide: whether the heap has any size.
  void conditional(const Statement& statement) {
    constexpr uint8_t kLconst0 = 9;
    constexpr uint8_t kLcmp = 148;
    invoke(kInvokestatic, {"java/lang/Runtime", "getRuntime", "()Ljava/lang/Runtime;"});
    invoke(kInvokevirtual, {"java/lang/Runtime", "totalMemory", "()J"});
    code_.u1(kLconst0).u1(kLcmp);
    const size_t skip = jump(statement.condition == Statement::Condition::TrueAtRunTime ? kIfeq : kIfne);
    plain(statement);
    land(skip);
    frame({});
  }

  void wrapped(const Statement& statement) {
    if (!statement.caught.empty()) return guarded(statement);
    statement.condition == Statement::Condition::None ? plain(statement) : conditional(statement);
  }

  const Program& program_;
  const Class& type_;
  const Member& method_;
  Constants& constants_;
  std::vector<Member>& lambdaBodies_;
  Bytes code_;
  std::vector<Bytes> handlers_;
  std::vector<Bytes> frames_;
  size_t afterLastFrame_ = 0;
};

}  // namespace

std::string assemble(const Program& program, const Class& type, const std::string& prefix) {
  Constants constants(prefix);
  const auto classes = [&](const std::vector<std::string>& names) {
    Bytes list = Bytes().u2(names.size());
    for (const std::string& name : names) list.u2(constants.type(name));
    return list;
  };
  std::vector<Bytes> fields;
  std::vector<Bytes> methods;
  std::vector<Member> lambdaBodies;
  const auto add = [&](const Member& member) {
    std::vector<Bytes> attributes;
    if (member.constant) attributes.push_back(constants.attribute("ConstantValue", Bytes().u2(constants.integer(1))));
    if (member.isMethod() && !member.has(kAccAbstract)) {
      attributes.push_back(MethodAssembler(program, type, member, constants, lambdaBodies).codeAttribute());
    }
    Bytes& bytes = (member.isMethod() ? methods : fields).emplace_back();
    bytes.u2(member.flags).u2(constants.utf8(member.name)).u2(constants.utf8(member.descriptor)).table(attributes);
  };
  llvm::for_each(type.members, add);
  llvm::for_each(lambdaBodies, add);

  std::vector<Bytes> attributes;
  if (!type.permitted.empty())
    attributes.push_back(constants.attribute("PermittedSubclasses", classes(type.permitted)));
  if (!type.nestMembers.empty()) attributes.push_back(constants.attribute("NestMembers", classes(type.nestMembers)));
  if (!type.nestHost.empty())
    attributes.push_back(constants.attribute("NestHost", Bytes().u2(constants.type(type.nestHost))));
  constexpr unsigned kSuper = 0x20;
  Bytes body;
  body.u2(type.has(kAccInterface) ? type.flags : type.flags | kSuper)
      .u2(constants.type(type.name))
      .u2(constants.type(type.super));
  body.raw(classes(type.interfaces).data).table(fields).table(methods);
  return constants.finish(type.major, body, attributes);
}

}  // namespace classlint::test::generated
