#include "model/descriptor.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

#include "model/name.h"

namespace classlint {

std::string javaType(StringRef type) {
  const StringRef element = type.ltrim('[');
  std::string text = llvm::StringSwitch<std::string>(element)
                         .Case("B", "byte")
                         .Case("C", "char")
                         .Case("D", "double")
                         .Case("F", "float")
                         .Case("I", "int")
                         .Case("J", "long")
                         .Case("S", "short")
                         .Case("Z", "boolean")
                         .Case("V", "void")
                         .Default(dotted(classOfType(element)));
  for (size_t dimensions = type.size() - element.size(); dimensions > 0; --dimensions) text += "[]";
  return text;
}

std::string javaMember(StringRef owner, StringRef name, StringRef descriptor) {
  const std::string qualified = (owner.empty() ? "" : dotted(owner) + ".") + fromModifiedUtf8(name);
  if (!startsWith(descriptor, "(")) return javaType(descriptor) + " " + qualified;
  std::vector<std::string> parameters;
  const StringRef result = forEachParameter(descriptor, [&](StringRef type) { parameters.push_back(javaType(type)); });
  return javaType(result) + " " + qualified + "(" + llvm::join(parameters, ", ") + ")";
}

}  // namespace classlint
