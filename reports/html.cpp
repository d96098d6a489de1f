// One page that needs nothing else. The page itself is in html/; this packs the report into it.
//
// A large deployment has tens of thousands of findings, so each is a row of numbers into one table of strings, and
// the whole is compressed. html/data.js unpacks it.
#include <libdeflate.h>
#include <llvm/ADT/CachedHashString.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Base64.h>

#include "reports/format.h"
#include "reports/json_writer.h"
#include "reports/phrases.h"

namespace classlint {
namespace {

constexpr unsigned char kPage[] = {
#include "page.inc"
};

constexpr size_t kMostSites = 5;

class Packer {
 public:
  explicit Packer(raw_ostream& out) : json_(out) {}

  void pack(const Report& report, const FormatOptions& options) {
    json_.object([&] {
      writeOverview(json_, report);
      json_.text("version", options.version);
      json_.text("summary_text", summaryText(report));
      json_.text("entries_text", entriesText(report));
      json_.objects("rules", report.rules, writeRule);
      rows("findings", report.findings);
      rows("initialization", report.initialization);
      json_.attributeArray("strings", [&] {
        for (const StringRef text : strings_) json_.text(text);
      });
    });
  }

 private:
  template <typename Items>
  void rows(StringRef key, const Items& items) {
    json_.attributeArray(key, [&] {
      for (const auto& item : items) json_.array([&] { row(item); });
    });
  }

  /// Several items end to end in one array.
  template <typename Item>
  void run(ArrayRef<Item> items) {
    json_.array([&] {
      for (const Item& item : items) row(item);
    });
  }

  void number(size_t value) { json_.value(static_cast<int64_t>(value)); }

  void strings(std::initializer_list<StringRef> texts) {
    for (const StringRef text : texts) {
      const auto [known, added] = numbers_.try_emplace(llvm::CachedHashStringRef(text), strings_.size());
      if (added) strings_.push_back(text);
      number(known->second);
    }
  }

  void row(const Site& site) {
    strings({site.className, site.method, site.sourceFile, site.archive, site.loader});
    number(site.line);
  }

  void row(const Copy& copy) { strings({copy.archive, copy.loader}); }

  void row(const std::string& text) { strings({text}); }

  void row(const Finding& finding) {
    const Subject& subject = finding.subject;
    json_.text(finding.fingerprint);
    strings({finding.rule, severityName(finding.severity), statusName(finding.status), finding.jvmError,
             finding.message, finding.reason, subject.className, subject.member, subject.package, subject.resource,
             subject.archive});
    number(finding.sites.size());
    run(ArrayRef<std::string>(subject.classes));
    run(ArrayRef<Site>(finding.sites).take_front(kMostSites));
    run(ArrayRef<Site>(finding.path));
    run(ArrayRef<Copy>(finding.copies));
    json_.object([&] { writeFindingExtras(json_, finding); });
  }

  void row(const InitializationInfo::Uses& uses) {
    strings({uses.reason});
    number(uses.active ? 1 : 0);
    number(uses.count);
  }

  void row(const InitializationInfo& info) {
    strings({info.className, info.loader});
    number(info.reached ? 1 : 0);
    run(ArrayRef<InitializationInfo::Uses>(info.uses));
  }

  JsonWriter json_;
  llvm::DenseMap<llvm::CachedHashStringRef, uint32_t> numbers_;
  std::vector<StringRef> strings_;
};

std::string gzip(StringRef bytes) {
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(1), libdeflate_free_compressor);
  std::string packed(libdeflate_gzip_compress_bound(compressor.get(), bytes.size()), '\0');
  packed.resize(libdeflate_gzip_compress(compressor.get(), bytes.data(), bytes.size(), packed.data(), packed.size()));
  return packed;
}

/// Collects in large pieces: raw_string_ostream appends each character by itself.
std::string collect(llvm::function_ref<void(raw_ostream&)> write) {
  std::string text;
  llvm::raw_string_ostream out(text);
  out.SetBufferSize(1 << 16);
  write(out);
  out.flush();
  return text;
}

}  // namespace

void writeHtml(raw_ostream& out, const Report& report, const FormatOptions& options) {
  const StringRef page(reinterpret_cast<const char*>(kPage), sizeof kPage);
  const auto [head, rest] = page.split("@TEXT@");
  const auto [middle, tail] = rest.split("@DATA@");

  out << head;
  // Some CI servers forbid scripts in artifacts; there, the page is the text report.
  llvm::printHTMLEscaped(collect([&](raw_ostream& text) { writeText(text, report, {}); }), out);
  out << middle << llvm::encodeBase64(gzip(collect([&](raw_ostream& data) { Packer(data).pack(report, options); })))
      << tail;
}

}  // namespace classlint
