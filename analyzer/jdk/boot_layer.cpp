#include "analyzer/jdk/boot_layer.h"

#include "analyzer/jdk/module_resolution.h"
#include "model/name.h"

namespace classlint {
namespace {

/// The modules that ct.sym describes, with the internal packages and modules that it omits taken from the image.
std::vector<ModuleDescriptor> modulesOfRelease(const RuntimeImage& image, const CtSym& api) {
  std::vector<ModuleDescriptor> modules = api.modules();
  for (const ModuleDescriptor& running : image.modules()) {
    const auto older = llvm::find_if(modules, [&](const ModuleDescriptor& m) { return m.name == running.name; });
    if (older == modules.end()) {
      if (!running.exportsApi) modules.push_back(running);
      continue;
    }
    for (const auto& package : running.packages)
      if (!package.second) older->packages.try_emplace(package.first(), false);
  }
  return modules;
}

bool isInternalByName(StringRef package) {
  return startsWith(package, "sun/") ||
         ((startsWith(package, "com/sun/") || startsWith(package, "jdk/")) && package.contains("/internal"));
}

class BootLayer final : public JdkModules {
 public:
  BootLayer(const RuntimeImage& image, const CtSym* api, unsigned release)
      : image_(image), api_(api), release_(release) {}

  Error resolve(const JvmOptions& options) {
    if (api_ != nullptr) olderModules_ = modulesOfRelease(image_, *api_);
    const ArrayRef<ModuleDescriptor> modules =
        api_ != nullptr ? ArrayRef<ModuleDescriptor>(olderModules_) : image_.modules();
    Expected<llvm::StringSet<>> resolved = resolveBootLayer(modules, options, release_);
    if (!resolved) return resolved.takeError();

    const bool permitsJdk8Packages =
        !options.denyIllegalAccess && (release_ < 16 || (release_ == 16 && options.permitIllegalAccess));
    for (const ModuleDescriptor& module : modules) {
      if (resolved->contains(module.name))
        add(module, permitsJdk8Packages);
      else
        for (const StringRef package : module.packages.keys()) unresolved_[package] = module.name;
    }
    for (const StringRef exported : options.addExports) addExport(exported);
    return Error::success();
  }

  /// Release 8 had no modules: the API is on the boot path, with whatever else the image has outside its tools.
  void flatten() {
    for (const StringRef package : api_->packages().keys())
      packages_[package] = {.module = "rt.jar", .exclusive = false};
    for (const ModuleDescriptor& module : image_.modules()) {
      if (image_.loaderOf(module.name) == kAppLoader) continue;
      for (const StringRef package : module.packages.keys()) {
        if (!startsWith(package, "java/") && image_.existedInJdk8(package))
          packages_.try_emplace(package, JdkPackage{.module = module.name, .exclusive = false, .complete = false});
      }
    }
  }

  [[nodiscard]] const JdkPackage* package(StringRef name) const override {
    if (const auto found = packages_.find(name); found != packages_.end()) return &found->second;
    // Many of release 8's internal packages are in no later image.
    static constexpr JdkPackage kUnknown{.module = "rt.jar", .exclusive = false, .complete = false};
    return release_ == 8 && isInternalByName(name) ? &kUnknown : nullptr;
  }

  [[nodiscard]] StringRef unresolvedModuleOf(StringRef package) const override { return unresolved_.lookup(package); }

  [[nodiscard]] bool contains(const JdkPackage& package, StringRef file) const override {
    return isFromApi(package, file) ? api_->contains(file) : image_.files().find(package.module, file).has_value();
  }

  Expected<StringRef> read(const JdkPackage& package, StringRef file, ReadBuffer& buffer) const override {
    return isFromApi(package, file) ? api_->read(file, buffer) : image_.read(package.module, file, buffer);
  }

 private:
  void add(const ModuleDescriptor& module, bool permitsJdk8Packages) {
    // The modules that later releases removed were the platform loader's.
    const bool removed = api_ != nullptr && !image_.files().find(module.name, "module-info.class");
    const LoaderId loader = removed ? kPlatformLoader : image_.loaderOf(module.name);
    for (const auto& package : module.packages) {
      packages_[package.first()] = {
          .module = module.name,
          .loader = loader,
          .accessible = package.second || (permitsJdk8Packages && image_.existedInJdk8(package.first())),
          .complete = api_ == nullptr || package.second};
    }
  }

  /// The JVM only warns of a module or package that it does not have.
  void addExport(StringRef exported) {
    const auto [module, written] = exported.split('/');
    const auto package = packages_.find(slashed(written));
    if (package != packages_.end() && package->second.module == module) package->second.accessible = true;
  }

  /// ct.sym also holds the few internal classes that the API extends, which the image may no longer have.
  [[nodiscard]] bool isFromApi(const JdkPackage& package, StringRef file) const {
    if (api_ == nullptr || !endsWith(file, ".class")) return false;
    return package.complete || !image_.files().find(package.module, file);
  }

  const RuntimeImage& image_;
  const CtSym* api_;
  unsigned release_;
  std::vector<ModuleDescriptor> olderModules_;
  llvm::StringMap<JdkPackage> packages_;
  llvm::StringMap<StringRef> unresolved_;
};

}  // namespace

Expected<std::unique_ptr<JdkModules>> makeBootLayer(const RuntimeImage& image, const CtSym* api, unsigned release,
                                                    const JvmOptions& options) {
  auto layer = std::make_unique<BootLayer>(image, api, release);
  if (api != nullptr && release == 8)
    layer->flatten();
  else if (Error error = layer->resolve(options))
    return error;
  return layer;
}

}  // namespace classlint
