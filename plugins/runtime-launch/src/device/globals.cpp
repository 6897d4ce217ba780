#include "device/globals.hpp"

#include <oxide/support/text.hpp>

#include "plan/globals.hpp"

namespace oxide::launch {

Globals::Globals(const Driver& driver, cuda::Handle module, const std::string& contestant,
                 const std::optional<manifest::Manifest>& manifest, const Plan& plan) {
  for (std::size_t i = 0; i < plan.buffers.size(); ++i) {
    const Buffer& buffer = plan.buffers[i];
    if (!buffer.is_global || buffer.initial.empty()) continue;
    // Code from another compiler has the variable under its bare name.
    const std::string symbol = manifest ? find_global(contestant, *manifest, buffer.spec).symbol
                                        : buffer.name.substr(buffer.name.rfind(':') + 1);
    auto& [address, copy, size] = variables_[i];
    const cuda::Result result = driver.get_global(&address, &size, module, symbol.c_str());
    if (result == cuda::not_found) throw Error(concat("its code has no variable `", symbol, "`"));
    driver.check(result, concat("find `", symbol, "`"));
    if (size != buffer.initial.size()) {
      throw Error(concat("its `", symbol, "` has ", size, " bytes, but `", buffer.name, "` has ",
                         buffer.initial.size()));
    }
    if (!buffer.keeps_content)
      driver.check(driver.copy_to_device(address, buffer.initial.data(), size), concat("set `", symbol, "`"));
    driver.check(driver.allocate(&copy, size), concat("allocate a copy of `", symbol, "`"));
    driver.check(driver.copy_on_device(copy, address, size, nullptr), concat("copy `", symbol, "`"));
  }
}

void Globals::restore(const Driver& driver) const {
  for (const auto& [buffer, variable] : variables_) {
    driver.check(driver.copy_on_device(variable.address, variable.copy, variable.size, nullptr),
                 "restore a static");
  }
}

}  // namespace oxide::launch
