#include "oxide/support/digest.hpp"

// The newer interface would link every algorithm, and megabytes, into each plugin.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/sha.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <oxide/plugin.hpp>
#include <vector>

#include "oxide/support/text.hpp"

namespace oxide {
namespace {

class Digest {
 public:
  Digest() { SHA256_Init(&state_); }

  void add(std::string_view bytes) { SHA256_Update(&state_, bytes.data(), bytes.size()); }

  std::string finish() {
    std::array<unsigned char, SHA256_DIGEST_LENGTH> bytes{};
    SHA256_Final(bytes.data(), &state_);
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text;
    for (const unsigned byte : bytes) text += {digits[byte >> 4U], digits[byte & 15U]};
    return text;
  }

 private:
  SHA256_CTX state_{};
};

}  // namespace

std::string sha256(std::string_view bytes) {
  Digest digest;
  digest.add(bytes);
  return digest.finish();
}

std::string sha256_of_file(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  Digest digest;
  std::vector<char> chunk(std::size_t{1} << 16U);
  while (file) {
    file.read(chunk.data(), static_cast<std::streamsize>(chunk.size()));
    digest.add({chunk.data(), static_cast<std::size_t>(file.gcount())});
  }
  if (!file.eof()) throw Error(concat("cannot read ", path.string(), ": ", std::strerror(errno)));
  return digest.finish();
}

}  // namespace oxide
