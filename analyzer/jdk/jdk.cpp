#include "analyzer/jdk/jdk.h"

#include "analyzer/input/mapped_file.h"
#include "analyzer/jdk/boot_layer.h"
#include "analyzer/jdk/jdk_home.h"

namespace classlint {
namespace {

constexpr unsigned kOldestRelease = 8;

Error about(StringRef path, Error error) { return failure("{0} {1}", path, toString(std::move(error))); }

class NoModules final : public JdkModules {
 public:
  [[nodiscard]] const JdkPackage* package(StringRef /*name*/) const override { return nullptr; }
  [[nodiscard]] StringRef unresolvedModuleOf(StringRef /*package*/) const override { return {}; }
  [[nodiscard]] bool contains(const JdkPackage& /*package*/, StringRef /*file*/) const override { return false; }
  Expected<StringRef> read(const JdkPackage& /*package*/, StringRef file, ReadBuffer& /*buffer*/) const override {
    return failure("JDK 8 has no module that holds {0}", file);
  }
};

class Jdk8 final : public Jdk {
 public:
  explicit Jdk8(JdkHome home) : home_(std::move(home)) {}

  Error load(ArchiveStore& archives) {
    const std::string path = home_.lib + "/rt.jar";
    Expected<const Archive&> runtime = archives.open({path});
    if (!runtime) return about(path, runtime.takeError());
    runtime_ = &*runtime;
    if (Error error = readVersion()) return about(path, std::move(error));
    if (!startsWith(version_, "1.8"))
      return failure("{0} is Java {1}, and classlint needs 8 or later", home_.path, version_);
    return Error::success();
  }

  [[nodiscard]] const std::string& home() const override { return home_.path; }
  [[nodiscard]] unsigned release() const override { return kOldestRelease; }
  [[nodiscard]] std::string version() const override { return version_; }
  [[nodiscard]] bool apiOnly() const override { return false; }

  [[nodiscard]] std::vector<std::string> bootJars() const override {
    std::vector<std::string> jars;
    for (const char* name : {"resources", "rt", "sunrsasign", "jsse", "jce", "charsets", "jfr"})
      if (std::string jar = home_.lib + "/" + name + ".jar"; llvm::sys::fs::exists(jar)) jars.push_back(std::move(jar));
    return jars;
  }
  [[nodiscard]] std::vector<std::string> endorsedFolders() const override {
    return existing({home_.lib + "/endorsed"});
  }
  [[nodiscard]] std::vector<std::string> extensionFolders() const override {
    return existing({home_.lib + "/ext", "/usr/java/packages/lib/ext"});
  }

  [[nodiscard]] Expected<std::unique_ptr<JdkModules>> resolveModules(const JvmOptions& /*options*/) const override {
    return std::make_unique<NoModules>();
  }

 private:
  static std::vector<std::string> existing(std::vector<std::string> folders) {
    std::erase_if(folders, [](const std::string& folder) { return !llvm::sys::fs::is_directory(folder); });
    return folders;
  }

  Error readVersion() {
    const Entry* entry = runtime_->find("sun/misc/Version.class");
    if (entry == nullptr || runtime_->find("java/lang/Object.class") == nullptr)
      return failure("lacks java.lang.Object or sun.misc.Version, which a HotSpot JDK has there");
    ReadBuffer buffer;
    Expected<StringRef> bytes = runtime_->read(*entry, buffer);
    if (!bytes) return bytes.takeError();
    ClassFile file;
    if (Error error = file.parse(*bytes)) return about("is damaged:", std::move(error));
    version_ = stringConstant(file, "java_version");
    return Error::success();
  }

  JdkHome home_;
  const Archive* runtime_ = nullptr;
  std::string version_;
};

class ModularJdk final : public Jdk {
 public:
  explicit ModularJdk(JdkHome home) : home_(std::move(home)) {}

  Error load(std::optional<unsigned> release, ArchiveStore& archives) {
    const std::string path = home_.lib + "/modules";
    if (Error error = MappedFile::open(path).moveInto(file_)) return about(path, std::move(error));
    if (Error error = RuntimeImage::parse(file_->bytes()).moveInto(image_)) return about(path, std::move(error));
    release_ = std::min(release.value_or(image_.release()), image_.release());
    return release_ < image_.release() ? loadApi(archives) : Error::success();
  }

  [[nodiscard]] const std::string& home() const override { return home_.path; }
  [[nodiscard]] unsigned release() const override { return release_; }
  [[nodiscard]] std::string version() const override {
    if (!api_) return image_.version();
    return release_ == kOldestRelease ? "1.8.0" : std::to_string(release_);
  }
  [[nodiscard]] bool apiOnly() const override { return api_.has_value(); }

  [[nodiscard]] std::vector<std::string> bootJars() const override { return {}; }
  [[nodiscard]] std::vector<std::string> endorsedFolders() const override { return {}; }
  [[nodiscard]] std::vector<std::string> extensionFolders() const override { return {}; }

  [[nodiscard]] Expected<std::unique_ptr<JdkModules>> resolveModules(const JvmOptions& options) const override {
    return makeBootLayer(image_, api_ ? &*api_ : nullptr, release_, options);
  }

 private:
  Error loadApi(ArchiveStore& archives) {
    const std::string path = home_.lib + "/ct.sym";
    Expected<const Archive&> archive = archives.open({path});
    if (!archive) return about("--release needs a full JDK, but " + path, archive.takeError());
    if (Error error = CtSym::select(*archive, release_).moveInto(api_)) return about(path, std::move(error));
    return Error::success();
  }

  JdkHome home_;
  std::unique_ptr<MappedFile> file_;
  RuntimeImage image_;
  std::optional<CtSym> api_;
  unsigned release_ = 0;
};

Expected<std::unique_ptr<Jdk>> load(const JdkHome& home, std::optional<unsigned> release, ArchiveStore& archives) {
  if (home.modular) {
    auto jdk = std::make_unique<ModularJdk>(home);
    if (Error error = jdk->load(release, archives)) return error;
    return jdk;
  }
  auto jdk = std::make_unique<Jdk8>(home);
  if (Error error = jdk->load(archives)) return error;
  return jdk;
}

}  // namespace

Expected<std::unique_ptr<Jdk>> Jdk::open(StringRef home, std::optional<unsigned> release, ArchiveStore& archives) {
  if (release && *release < kOldestRelease)
    return failure("--release {0}: the oldest release supported is 8", *release);
  Expected<JdkHome> found = JdkHome::find(home);
  if (!found) return found.takeError();
  Expected<std::unique_ptr<Jdk>> jdk = load(*found, release, archives);
  if (jdk && release && *release > (*jdk)->release())
    return failure("--release {0} needs JDK {0} or later, and {1} is JDK {2}; name one with --jdk", *release,
                   found->path, (*jdk)->release());
  return jdk;
}

}  // namespace classlint
