#include "device/results.hpp"

#include <sys/mman.h>

#include <cerrno>
#include <cstring>
#include <oxide/support/text.hpp>

#include "data/bulk.hpp"

namespace oxide::launch {

void Results::Unmap::operator()(Slot* slot) const {
  munmap(slot, size);
}

Results::Results(const Plan& plan) : plan_(plan) {
  for (std::size_t contestant = 0; contestant < plan.launches.size(); ++contestant) {
    for (const Buffer& buffer : plan.buffers) {
      const std::size_t size = sizeof(Slot) + buffer.initial.size();
      void* mapped =
          mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
      if (mapped == MAP_FAILED) {
        throw Error(
            concat("cannot reserve memory for each contestant's `", buffer.name, "`: ", std::strerror(errno)),
            "use smaller buffers or fewer contestants");
      }
      slots_.emplace_back(new (mapped) Slot, Unmap{size});
    }
  }
}

void Results::keep(std::size_t contestant, std::size_t buffer, const Reader& read) {
  const Bytes& initial = plan_.buffers[buffer].initial;
  Slot& own = slot(contestant, buffer);
  own.content = nullptr;
  // The contents known so far that start with all that has been read.
  std::vector<const char*> alike{initial.data()};
  for (std::size_t other = 0; other < plan_.launches.size(); ++other) {
    if (Slot& known = slot(other, buffer); known.content == known.room()) alike.push_back(known.content);
  }
  for (std::size_t offset = 0; offset < initial.size();) {
    const std::string_view piece = read(offset);
    if (!alike.empty()) {
      const std::string_view before(alike.front(), offset);
      std::erase_if(alike,
                    [&](const char* known) { return !same_bytes({known + offset, piece.size()}, piece); });
      if (alike.empty()) copy_bytes(own.room(), before);
    }
    if (alike.empty()) copy_bytes(own.room() + offset, piece);
    offset += piece.size();
  }
  own.content = alike.empty() ? own.room() : alike.front();
}

std::string_view Results::content(std::size_t contestant, std::size_t buffer) const {
  return {slot(contestant, buffer).content, plan_.buffers[buffer].initial.size()};
}

bool Results::changed(std::size_t contestant, std::size_t buffer) const {
  return slot(contestant, buffer).content != plan_.buffers[buffer].initial.data();
}

}  // namespace oxide::launch
