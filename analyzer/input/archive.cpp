#include "analyzer/input/archive.h"

#include "analyzer/input/limits.h"

namespace classlint {

Expected<StringRef> Archive::read(const Entry& entry, ReadBuffer& buffer) const {
  Error tooLarge = limits::checkEntrySize(entry.size);
  Expected<StringRef> bytes = tooLarge ? std::move(tooLarge) : fetch(entry, buffer);
  if (bytes) return bytes;
  const std::string reason = toString(bytes.takeError());
  const std::scoped_lock lock(damageMutex_);
  if (!damage_ || &entry < damage_->entry) damage_ = {&entry, reason};
  return failure("{0}", reason);
}

std::string Archive::content(const Entry& entry) const {
  ReadBuffer buffer;
  Expected<StringRef> bytes = read(entry, buffer);
  return llvm::errorToBool(bytes.takeError()) ? "" : bytes->str();
}

std::optional<Archive::Damage> Archive::damage() const {
  const std::scoped_lock lock(damageMutex_);
  return damage_;
}

}  // namespace classlint
