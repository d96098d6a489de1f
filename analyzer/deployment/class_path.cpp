#include "analyzer/deployment/class_path.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>

#include "analyzer/deployment/text.h"

namespace classlint {
namespace {

std::vector<PathItem> parsePath(ArchiveStore& archives, ArrayRef<std::string> elements) {
  std::vector<PathItem> path;
  for (const std::string& element : elements) path.push_back(parsePathItem(archives, element));
  return path;
}

/// The elements of a file that is not an argument file.
std::vector<std::string> listedElements(StringRef text) {
  std::vector<std::string> lines = splitList(text, "\r\n");
  llvm::erase_if(lines, [](StringRef line) { return startsWith(line, "#"); });
  std::vector<std::string> elements;
  for (StringRef line : lines) {
    if (lines.size() > 1) line = line.trim(llvm::sys::EnvPathSeparator);
    if (startsWith(line, "\"") && endsWith(line, "\"")) line = line.trim('"');
    llvm::append_range(elements, splitClassPath(line));
  }
  return elements;
}

std::optional<std::string> decodeUrl(StringRef url) {
  std::string path;
  for (size_t at = 0; at < url.size(); ++at) {
    auto byte = static_cast<uint8_t>(url[at]);
    if (byte == '%') {
      if (at + 2 >= url.size() || !llvm::tryGetHexFromNibbles(url[at + 1], url[at + 2], byte)) return std::nullopt;
      at += 2;
    }
    path += static_cast<char>(byte);
  }
  return path;
}

/// Empty for a relative URL.
std::string schemeOf(StringRef url) {
  const StringRef scheme =
      url.take_while([](char next) { return llvm::isAlnum(next) || StringRef("+-.").contains(next); });
  const bool valid = !scheme.empty() && llvm::isAlpha(scheme.front()) && startsWith(url.substr(scheme.size()), ":");
  return valid ? scheme.lower() : "";
}

/// Class-Path is relative to where a symbolic link leads.
VirtualFile folderOf(ArchiveStore& archives, const VirtualFile& jar) {
  const Location& location = jar.location();
  llvm::SmallString<256> real;
  const bool linked = location.nested.empty() && llvm::sys::fs::is_symlink_file(location.path) &&
                      !llvm::sys::fs::real_path(location.path, real);
  return linked ? VirtualFile(archives, {.path = real.str().str()}).parent() : jar.parent();
}

}  // namespace

PathItem parsePathItem(ArchiveStore& archives, StringRef text, StringRef base) {
  const bool wildcard = llvm::sys::path::filename(text) == "*" && !llvm::sys::fs::exists(resolvePath(base, text));
  return {.kind = wildcard ? PathItem::Kind::Wildcard : PathItem::Kind::Single,
          .locations = {VirtualFile::parse(archives, wildcard ? text.drop_back() : text, base).location()}};
}

Expected<ClassPathOption> readClassPathOption(ArchiveStore& archives, StringRef value, JvmSettings& settings) {
  if (!value.consume_front("@")) return ClassPathOption{.path = parsePath(archives, splitClassPath(value))};
  auto text = VirtualFile(archives, {.path = value.str()}).readText();
  if (!text) return text.takeError();
  if (StringRef(*text).contains('\0')) return failure("{0}: is not a text file", value);
  const std::vector<std::string> words = splitArgumentFile(*text);
  if (words.empty() || !startsWith(words.front(), "-")) {
    const std::vector<std::string> elements = listedElements(*text);
    if (elements.empty()) return failure("{0}: holds no class path", value);
    return ClassPathOption{.path = parsePath(archives, elements)};
  }
  const std::optional<JvmSettings::Paths> configuredModules = settings.modulePath;
  auto command = parseJavaCommand(words, {}, archives, settings);
  if (!command) return failure("{0}: {1}", value, llvm::toString(command.takeError()));
  // The JVM resolves nothing on the module path, unless an option names a module there.
  if ((!command->jar.empty() || (!command->mainClass.empty() && !command->runsModule)) &&
      llvm::all_of(settings.options.addModules, namesJdkModule))
    settings.modulePath = configuredModules;
  ClassPathOption option{.mainClass = command->mainClass, .jar = command->jar};
  if (const auto& classPath = command->classPath) option.path = parsePath(archives, splitClassPath(*classPath));
  return option;
}

std::vector<VirtualFile> expandWildcard(const VirtualFile& folder) {
  std::vector<VirtualFile> jars = folder.children();
  llvm::erase_if(jars,
                 [](const VirtualFile& jar) { return !endsWith(jar.name(), ".jar") && !endsWith(jar.name(), ".JAR"); });
  return jars;
}

Expected<std::vector<ManifestReference>> manifestClassPath(ArchiveStore& archives, const VirtualFile& jar) {
  std::vector<ManifestReference> references;
  for (const std::string& token : splitList(jar.manifestAttribute("Class-Path"), " \t")) {
    StringRef url = token;
    const std::string scheme = schemeOf(url);
    if (llvm::is_contained(splitList("http https ftp jar jrt jmod mailto", " "), scheme)) continue;
    url = withoutFileScheme(url);
    if (!scheme.empty() && scheme != "file") {
      return failure("is discarded by the JVM, because '{0}' in its Class-Path has an unknown protocol", token);
    }
    url = url.split('#').first;
    llvm::SmallString<128> normal(decodeUrl(url).value_or(url.str()));
    const bool asFolder =
        endsWith(url, "/") || url == "." || url == ".." || endsWith(url, "/.") || endsWith(url, "/..");
    // A URL loses "a/.." whatever "a" is.
    llvm::sys::path::remove_dots(normal, true, llvm::sys::path::Style::posix);
    std::string path = normal.empty() ? "./" : normal.str().str() + (asFolder ? "/" : "");
    // "/C:/lib/a.jar", on Windows.
    if (startsWith(path, "/") && llvm::sys::path::has_root_name(path.substr(1))) path.erase(0, 1);
    references.push_back({.place = llvm::sys::path::is_absolute(path)
                                       ? VirtualFile(archives, {.path = resolvePath({}, path)})
                                       : folderOf(archives, jar) / path,
                          .asFolder = asFolder});
  }
  return references;
}

}  // namespace classlint
