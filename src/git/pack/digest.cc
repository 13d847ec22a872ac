#include "git/pack/digest.h"

// The interface of OpenSSL 1.1 needs no providers or configuration to be loaded first.
#define OPENSSL_API_COMPAT 0x10100000L
#include <openssl/sha.h>

namespace gitapi::git {

ObjectId digest_of(std::initializer_list<std::string_view> parts) {
  SHA_CTX state;
  SHA1_Init(&state);
  for (const std::string_view part : parts) SHA1_Update(&state, part.data(), part.size());
  ObjectId digest;
  SHA1_Final(digest.bytes.data(), &state);
  return digest;
}

}  // namespace gitapi::git
