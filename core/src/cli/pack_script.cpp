#include "cli/pack_script.hpp"

#include <elf.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <oxide/support/files.hpp>
#include <string_view>

#include "base/words.hpp"

namespace oxide::core {
namespace {

constexpr const char* script = R"sh(#!/bin/sh
# Runs the packed pipeline. Takes the flags of `oxide-pipeline run`, and expects a GPU unless given --device.
needed=2.@MINOR@
found=$(getconf GNU_LIBC_VERSION 2>/dev/null)
case $found in "glibc 2."*)
  minor=${found#*.}
  if [ "${minor%%[!0-9]*}" -lt "${needed#*.}" ]; then
    echo "error: this pack needs glibc $needed or later, and this machine has $found" >&2
    echo "help: run it in a container that has one, such as Debian 12's" >&2
    exit 1
  fi
esac
here=$(dirname -- "$(readlink -f -- "$0")")
unset OXIDE_PLUGIN_PATH
OXIDE_DEVICE=gpu exec "$here/bin/oxide-pipeline" run "$here/pipeline.yaml" "$@"
)sh";

/// Zero where the file ends too soon.
template <class T>
T read_at(std::string_view bytes, std::uint64_t offset) {
  T value{};
  if (offset <= bytes.size() && bytes.size() - offset >= sizeof(T))
    std::memcpy(&value, &bytes[offset], sizeof(T));
  return value;
}

/// The highest N among the versions GLIBC_2.N that an ELF file asks the loader for.
int glibc_minor(std::string_view bytes) {
  constexpr std::string_view prefix = "GLIBC_2.";
  const auto header = read_at<Elf64_Ehdr>(bytes, 0);
  const auto section = [&](std::uint64_t index) {
    return read_at<Elf64_Shdr>(bytes, header.e_shoff + (index * header.e_shentsize));
  };
  int highest = 0;
  for (std::uint64_t index = 0; index < header.e_shnum; ++index) {
    const Elf64_Shdr needs = section(index);
    if (needs.sh_type != SHT_GNU_verneed) continue;
    const std::uint64_t names = section(needs.sh_link).sh_offset;
    std::uint64_t library_at = needs.sh_offset;
    for (std::uint32_t i = 0; i < needs.sh_info; ++i) {
      const auto library = read_at<Elf64_Verneed>(bytes, library_at);
      std::uint64_t version_at = library_at + library.vn_aux;
      for (std::uint32_t j = 0; j < library.vn_cnt; ++j) {
        const auto version = read_at<Elf64_Vernaux>(bytes, version_at);
        const std::string_view name = bytes.substr(std::min(names + version.vna_name, bytes.size()));
        int minor = 0;
        if (name.starts_with(prefix))
          std::from_chars(name.data() + prefix.size(), name.data() + name.size(), minor);
        highest = std::max(highest, minor);
        version_at += version.vna_next;
      }
      library_at += library.vn_next;
    }
  }
  return highest;
}

}  // namespace

std::string pack_script(const std::vector<std::filesystem::path>& binaries) {
  int minor = 0;
  for (const std::filesystem::path& binary : binaries)
    minor = std::max(minor, glibc_minor(read_file(binary)));
  return replaced(script, "@MINOR@", std::to_string(minor));
}

}  // namespace oxide::core
