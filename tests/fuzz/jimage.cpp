// A run-time image, up to the resolution of its modules.
#include "analyzer/jdk/boot_layer.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  auto image = classlint::RuntimeImage::parse({data, size});
  if (llvm::errorToBool(image.takeError())) return 0;
  auto modules = classlint::makeBootLayer(*image, nullptr, image->release(), {});
  if (llvm::errorToBool(modules.takeError())) return 0;
  classlint::ReadBuffer buffer;
  if (const classlint::JdkPackage* package = (*modules)->package("java/lang"))
    llvm::consumeError((*modules)->read(*package, "java/lang/VersionProps.class", buffer).takeError());
  return 0;
}
