#pragma once

#include <array>

#include "model/basics.h"

namespace classlint {

/// What loading, linking or a reflective lookup can throw.
enum class JvmError : uint8_t {
  NoClassDefFound,
  NoSuchMethod,
  NoSuchField,
  AbstractMethod,
  IllegalAccess,
  Instantiation,
  IncompatibleClassChange,
  Verify,
  ClassVersion,
  ClassFormat,
  ClassCircularity,
  BootstrapMethod,
  Linkage,
  Security,
  ClassCast,
  ServiceConfiguration,
  ClassNotFound,
  NoSuchMethodException,
  NoSuchFieldException,
  InvocationTarget,
  Runtime,  ///< The default XPath factory's.
  // What the XML factories of each package throw in place of a ServiceConfigurationError.
  ParserFactory,
  StreamFactory,
  TransformerFactory,
  SchemaFactory,
  XPathFactory,
  DatatypeFactory,
};

inline constexpr std::array kJvmErrorClasses = {
    "java/lang/NoClassDefFoundError",
    "java/lang/NoSuchMethodError",
    "java/lang/NoSuchFieldError",
    "java/lang/AbstractMethodError",
    "java/lang/IllegalAccessError",
    "java/lang/InstantiationError",
    "java/lang/IncompatibleClassChangeError",
    "java/lang/VerifyError",
    "java/lang/UnsupportedClassVersionError",
    "java/lang/ClassFormatError",
    "java/lang/ClassCircularityError",
    "java/lang/BootstrapMethodError",
    "java/lang/LinkageError",
    "java/lang/SecurityException",
    "java/lang/ClassCastException",
    "java/util/ServiceConfigurationError",
    "java/lang/ClassNotFoundException",
    "java/lang/NoSuchMethodException",
    "java/lang/NoSuchFieldException",
    "java/lang/reflect/InvocationTargetException",
    "java/lang/RuntimeException",
    "javax/xml/parsers/FactoryConfigurationError",
    "javax/xml/stream/FactoryConfigurationError",
    "javax/xml/transform/TransformerFactoryConfigurationError",
    "javax/xml/validation/SchemaFactoryConfigurationError",
    "javax/xml/xpath/XPathFactoryConfigurationException",
    "javax/xml/datatype/DatatypeConfigurationException",
};

inline StringRef classOf(JvmError error) { return kJvmErrorClasses[static_cast<size_t>(error)]; }

/// A set of JvmErrors, one bit each.
using ErrorSet = uint32_t;
constexpr ErrorSet only(JvmError error) { return ErrorSet{1} << static_cast<unsigned>(error); }

inline constexpr ErrorSet kAllErrors = (ErrorSet{1} << kJvmErrorClasses.size()) - 1;
/// LinkageError and its subclasses.
inline constexpr ErrorSet kLinkageErrors = only(JvmError::Security) - 1;
/// The checked exceptions by which reflection says that something is absent.
inline constexpr ErrorSet kLookupFailures =
    only(JvmError::ClassNotFound) | only(JvmError::NoSuchMethodException) | only(JvmError::NoSuchFieldException);

}  // namespace classlint
