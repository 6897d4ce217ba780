#include "plugins/library.hpp"

#include <dlfcn.h>

#include <stdexcept>
#include <system_error>

#define BOOST_DLL_USE_STD_FS
#include <boost/dll/shared_library.hpp>

#include "base/words.hpp"

namespace oxide::core {

const oxide_plugin* open_plugin(const std::filesystem::path& file) {
  // Libraries such as LLVM do not expect to be unloaded.
  const auto mode = static_cast<boost::dll::load_mode::type>(RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
  std::error_code error;
  const boost::dll::shared_library library(file, error, mode);
  if (error) {
    const char* reason = dlerror();
    throw std::runtime_error(reason != nullptr ? replaced(reason, file.string() + ": ", "")
                                               : error.message());
  }
  if (!library.has("oxide_plugin_entry")) throw std::runtime_error("it does not export oxide_plugin_entry");
  return library.get<const oxide_plugin*()>("oxide_plugin_entry")();
}

}  // namespace oxide::core
