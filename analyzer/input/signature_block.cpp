#include "analyzer/input/signature_block.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/Base64.h>
#include <openssl/cms.h>
#include <openssl/err.h>
#include <openssl/ts.h>

namespace classlint {
namespace {

constexpr time_t kSha1DisabledFrom = 1546300800;  // 2019-01-01
constexpr int kSmallestKeyBits = 1024;
constexpr std::array kNewSchemes = {NID_rsassaPss, NID_ED25519, NID_ED448};
constexpr unsigned kNewSchemesSince = 16;

template <auto Free>
struct Deleter {
  void operator()(auto* object) const { Free(object); }
};
template <typename Object, auto Free>
using Owned = std::unique_ptr<Object, Deleter<Free>>;

bool isPermitted(const X509_ALGOR* digest, bool allowsSha1) {
  return isDigestPermitted(OBJ_nid2sn(OBJ_obj2nid(digest->algorithm)), allowsSha1);
}

bool isKeyPermitted(const EVP_PKEY* key) {
  if (key == nullptr) return false;
  const int type = EVP_PKEY_get_base_id(key);
  return (type != EVP_PKEY_RSA && type != EVP_PKEY_DSA) || EVP_PKEY_get_bits(key) >= kSmallestKeyBits;
}

/// RFC 3161. Null if there is none.
Owned<TS_TST_INFO, TS_TST_INFO_free> timestampOf(CMS_SignerInfo* signer) {
  const auto* encoded = static_cast<const ASN1_STRING*>(
      CMS_unsigned_get0_data_by_OBJ(signer, OBJ_nid2obj(NID_id_smime_aa_timeStampToken), -1, V_ASN1_SEQUENCE));
  if (encoded == nullptr) return nullptr;
  const unsigned char* bytes = ASN1_STRING_get0_data(encoded);
  const Owned<PKCS7, PKCS7_free> token(d2i_PKCS7(nullptr, &bytes, ASN1_STRING_length(encoded)));
  return Owned<TS_TST_INFO, TS_TST_INFO_free>(token ? PKCS7_to_TS_TST_INFO(token.get()) : nullptr);
}

std::string commonName(const X509* certificate) {
  const X509_NAME* subject = X509_get_subject_name(certificate);
  const X509_NAME_ENTRY* entry = X509_NAME_get_entry(subject, X509_NAME_get_index_by_NID(subject, NID_commonName, -1));
  unsigned char* text = nullptr;
  const auto release = llvm::make_scope_exit([&] { OPENSSL_free(text); });
  const int size = entry != nullptr ? ASN1_STRING_to_UTF8(&text, X509_NAME_ENTRY_get_data(entry)) : 0;
  return size > 0 ? std::string(text, text + size) : "an unnamed signer";
}

std::string fingerprint(const X509* certificate) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  X509_digest(certificate, EVP_sha256(), digest.data(), nullptr);
  return llvm::encodeBase64(digest);
}

/// The JVM follows issuer names through the block's certificates, and asks no authority.
void addChain(X509* certificate, STACK_OF(X509) * all, std::set<std::string>& fingerprints) {
  while (certificate != nullptr && fingerprints.insert(fingerprint(certificate)).second)
    certificate = X509_find_by_subject(all, X509_get_issuer_name(certificate));
}

/// False if the JVM would ignore the block.
bool addSigner(CMS_SignerInfo* signer, STACK_OF(X509) * all, unsigned release, SignatureBlock& block) {
  EVP_PKEY* key = nullptr;
  X509* certificate = nullptr;
  X509_ALGOR* digest = nullptr;
  X509_ALGOR* scheme = nullptr;
  CMS_SignerInfo_get0_algs(signer, &key, &certificate, &digest, &scheme);
  if (release < kNewSchemesSince && llvm::is_contained(kNewSchemes, OBJ_obj2nid(scheme->algorithm))) return false;
  const auto timestamp = timestampOf(signer);
  block.allowsSha1 = timestamp && ASN1_TIME_cmp_time_t(TS_TST_INFO_get_time(timestamp.get()), kSha1DisabledFrom) == -1;
  if (certificate == nullptr || !isKeyPermitted(key) || !isPermitted(digest, block.allowsSha1)) return false;
  if (timestamp &&
      !isPermitted(TS_MSG_IMPRINT_get_algo(TS_TST_INFO_get_msg_imprint(timestamp.get())), block.allowsSha1))
    return false;
  block.names.insert(commonName(certificate));
  addChain(certificate, all, block.certificates);
  return true;
}

/// An algorithm that this OpenSSL lacks is no evidence of a mismatch.
bool signs(CMS_ContentInfo* cms, StringRef content) {
  const Owned<BIO, BIO_vfree> input(BIO_new_mem_buf(content.data(), static_cast<int>(content.size())));
  if (CMS_verify(cms, nullptr, nullptr, input.get(), nullptr, CMS_NO_SIGNER_CERT_VERIFY | CMS_BINARY) == 1) return true;
  while (const unsigned long error = ERR_get_error())
    if (ERR_GET_LIB(error) == ERR_LIB_CMS && ERR_GET_REASON(error) == CMS_R_VERIFICATION_FAILURE) return false;
  return true;
}

/// Java's name for a digest, as OpenSSL knows it.
std::string digestName(StringRef algorithm) {
  return algorithm.equals_insensitive("SHA") || algorithm.equals_insensitive("SHA-1") ? "SHA1" : algorithm.upper();
}

}  // namespace

std::optional<SignatureBlock> SignatureBlock::read(StringRef block, StringRef signatureFile, unsigned release) {
  const auto clearErrors = llvm::make_scope_exit([] { ERR_clear_error(); });
  const unsigned char* bytes = block.bytes_begin();
  const Owned<CMS_ContentInfo, CMS_ContentInfo_free> cms(
      d2i_CMS_ContentInfo(nullptr, &bytes, static_cast<long>(block.size())));
  if (!cms || CMS_set1_signers_certs(cms.get(), nullptr, 0) <= 0) return std::nullopt;
  STACK_OF(X509)* const certificates = CMS_get1_certs(cms.get());
  const auto freeCertificates = llvm::make_scope_exit([&] { sk_X509_pop_free(certificates, X509_free); });

  SignatureBlock result;
  STACK_OF(CMS_SignerInfo)* const signers = CMS_get0_SignerInfos(cms.get());
  for (int index = 0; index < sk_CMS_SignerInfo_num(signers); ++index)
    if (!addSigner(sk_CMS_SignerInfo_value(signers, index), certificates, release, result)) return std::nullopt;
  result.matches = signs(cms.get(), signatureFile);
  return result;
}

bool isDigestPermitted(StringRef algorithm, bool allowsSha1) {
  const std::string name = digestName(algorithm);
  return name != "MD2" && name != "MD5" && (allowsSha1 || name != "SHA1");
}

std::optional<std::string> digestOf(StringRef algorithm, StringRef bytes) {
  std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
  size_t size = 0;
  if (EVP_Q_digest(nullptr, digestName(algorithm).c_str(), nullptr, bytes.data(), bytes.size(), digest.data(), &size) !=
      1)
    return std::nullopt;
  return llvm::encodeBase64(ArrayRef<unsigned char>(digest.data(), size));
}

}  // namespace classlint
