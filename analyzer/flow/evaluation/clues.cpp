// What a method gives away about the classes that reflection may make objects of. flow/guessing weighs it.
#include "analyzer/flow/evaluation/interpreter.h"
#include "model/descriptor.h"

namespace classlint::flow {
namespace {

/// T, if a field's or a method's signature ends in `Class<? extends T>` (JVMS 4.7.9.1).
StringRef boundOfClassIn(StringRef signature) {
  StringRef type = signature.substr(signature.find(')') + 1);
  return type.consume_front("Ljava/lang/Class<+L") ? type.take_front(type.find_first_of("<;")) : StringRef();
}

/// The call or field read that gives the Class which the call at `pc` makes an object of.
Instruction sourceOfClass(uint32_t pc, const MethodCode& code) {
  for (const MethodCode::Origin operand : code.operandsOf(pc)) {
    const Instruction maker = code.at(operand);
    if (!maker || !maker.in(kGetstatic, kInvokeinterface) || maker.pc >= pc) continue;
    if (endsWith(code.descriptorIn(maker), "Ljava/lang/Class;")) return maker;
    if (endsWith(code.descriptorIn(maker), ")Ljava/lang/reflect/Constructor;")) return sourceOfClass(maker.pc, code);
  }
  return {};
}

}  // namespace

bool Interpreter::isSpelledLikeClass(StringRef text) {
  constexpr size_t kLongestName = 256;
  const StringRef last = text.size() <= kLongestName ? text.rsplit('.').second : StringRef();
  // Some old JDBC drivers are named in lower case.
  return !last.empty() && ((last.front() >= 'A' && last.front() <= 'Z') || endsWith(last, "Driver")) &&
         !text.contains(' ');
}

void Interpreter::noteMethodName(StringRef name) {
  const bool addsClasses = name == "defineClass" || name == "addURL" || endsWith(name, "ClassLoaderSearch");
  program_.graph().mayAddClasses |= addsClasses && !isDead_;
}

void Interpreter::noteText(StringRef text) {
  noteMethodName(text);
  if (isDead_ || !isSpelledLikeClass(text)) return;
  program_.graph().spellings.push_back({place(), text});
  const Class* named = program_.loaders().locate(owner().loader, program_.loaders().intern(slashed(text)));
  if (named == nullptr || named->jdk) return;
  program_.spelledClasses().insert(named);
  // A driver's name is of no use but to load it, and all that uses it then goes through the JDK's types.
  const Class& type = program_.loaders().define(*named);
  if (type.fault() == nullptr &&
      llvm::any_of(type.allInterfaces(), [](const Class* each) { return each->name.text() == "java/sql/Driver"; }))
    emit(program_.creationNode(type, {place()})).certain = false;
}

bool Interpreter::readsFieldsByReflection() {
  if (readsFields_) return *readsFields_;
  const MethodCode& code = methodCode();
  return readsFields_.emplace(llvm::any_of(code.instructions(), [&](Instruction call) {
    if (call.opcode() != kInvokevirtual || code.operandsOf(call.pc).size() != 2) return false;
    const Instruction object = code.at(code.operandsOf(call.pc).back());
    const ConstantPool& pool = code.file().pool;
    return object && object.opcode() == kAconstNull && startsWith(code.nameIn(call), "get") &&
           pool.text(pool.first(call.poolIndex())) == "java/lang/reflect/Field";
  }));
}

Value Interpreter::created(Value object) const {
  const bool catchesWrapper =
      (object.payload & Value::kWrapped) != 0 && (caught_ & only(JvmError::InvocationTarget)) != 0;
  object.payload |= Value::kCreated | (catchesWrapper ? kAllErrors : caught_);
  return object;
}

void Interpreter::noteCreation(Value& object, const Class& type) {
  // The object of a class that is named may come by a way that is not followed.
  const bool isNamed = object.isVague() && program_.spelledClasses().contains(&type);
  if (type.jdk || (object.creation() == 0 && !object.is(Value::Kind::ForeignObject) && !isNamed)) return;
  const ErrorSet caught = caught_ | static_cast<ErrorSet>(object.creation());
  Edge& edge = emit(program_.creationNode(type, {place(), object.creation() != 0 && (caught & kLinkageErrors) == 0}));
  edge.caught = caught;
  edge.certain = false;
  if (object.isVague()) object.payload = 0;
}

/// A compiler casts an object only where it must, but says `Class<? extends T>` where the class comes from.
void Interpreter::noteUncastCreation(Value& object) {
  const Instruction next = Instruction::decode(code_.bytes, Instruction::decode(code_.bytes, pc_).next());
  if (isDead_ || !next || next.opcode() == kCheckcast) return;
  const Instruction source = sourceOfClass(pc_, methodCode());
  const Member member = source ? resolveQuietly(operandOf(source, *body_)).member : Member();
  if (!member || member.owner->jdk) return;
  const ClassFile& file = program_.loaders().body(*member.owner).file;
  const StringRef bound =
      boundOfClassIn(file.signatureOf((source.isInvoke() ? file.methods : file.fields)[member.index]));
  const Class* type = bound.empty() ? nullptr : program_.resolver().load(*member.owner, bound);
  if (type != nullptr && type->fault() == nullptr) noteCreation(object, *type);
}

void Interpreter::noteLiteral(const Class& type) {
  // A class names itself to get a logger or a resource.
  if (isDead_ || type.jdk || &type == &owner() || topLevelOf(owner().name.text()) == type.name.text()) return;
  program_.graph().literals.push_back(&type);
  // It may get to a ServiceLoader by a way that is not followed.
  if (program_.hasServiceFile(type)) emit(program_.creationNode(type, {place()})).certain = false;
}

}  // namespace classlint::flow
