// Loading PTX, and finding what it defines.
#include <algorithm>
#include <charconv>
#include <cstring>
#include <fstream>
#include <sstream>

#include "driver/api.hpp"
#include "driver/limits.hpp"
#include "driver/state.hpp"

namespace oxide::emulator::driver {
namespace {

void require_ptx(std::string_view image) {
  const char* kind = nullptr;
  if (image.starts_with("\177ELF")) kind = "cubin";
  if (image.starts_with("\x50\xed\x55\xba") || image.starts_with("\xb1\x43\x62\x46")) kind = "fatbin";
  if (kind == nullptr) return;
  throw Failure{Result::no_binary_for_gpu,
                std::string("the module is a ") + kind + ", but the CPU emulator runs only PTX"};
}

int number_of_target(std::string_view target) {
  const std::string_view digits = target.substr(target.find('_') + 1);
  int number = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

Size constant_bytes_of(const ptx::Module& syntax) {
  Size bytes = 0;
  for (const ptx::Variable& variable : syntax.variables) {
    if (variable.space != ptx::Space::constant) continue;
    bytes += variable.count * variable.lanes * ptx::bytes_of(variable.type);
  }
  return bytes;
}

/// What a GPU's compiler would refuse.
void require_fit(const Kernel& kernel, const ptx::Module& syntax) {
  const auto at_most = [&](std::uint64_t bytes, std::uint64_t most, const char* what) {
    if (bytes <= most) return;
    throw Failure{Result::invalid_ptx, "kernel `" + kernel.name + "` has " + std::to_string(bytes) +
                                           " bytes of " + what + ", but the most is " + std::to_string(most)};
  };
  at_most(kernel.shared_bytes,
          syntax.target.ends_with('a') ? limits::opt_in_shared_bytes : limits::shared_bytes,
          "static shared memory");
  at_most(kernel.parameter_bytes, limits::parameter_bytes, "parameters");
}

Function function_of(const Kernel& kernel, const ptx::Module& syntax, Context& context, Handle module) {
  Function function{&context, module, &kernel};
  function.max_dynamic_shared_bytes =
      limits::shared_bytes - std::min<Size>(kernel.shared_bytes, limits::shared_bytes);
  function.cluster = kernel.required_cluster.value_or(Extent{});
  const auto source = std::ranges::find(syntax.functions, kernel.name, &ptx::Function::name);
  if (source == syntax.functions.end()) return function;
  function.needs_cluster = source->directives.contains("explicitcluster");
  const auto rank = source->directives.find("maxclusterrank");
  if (rank != source->directives.end() && !rank->second.empty())
    function.max_cluster_blocks = rank->second[0];
  return function;
}

Handle install(Device& device, const ptx::Module& syntax) {
  Context& context = device.context();
  LoadedModule module{&context, std::make_unique<Module>(syntax, context.memory)};
  module.target = number_of_target(syntax.target);
  module.constant_bytes = constant_bytes_of(syntax);
  for (const Kernel& kernel : module.code->kernels()) require_fit(kernel, syntax);

  const Handle handle = device.new_handle();
  LoadedModule& stored = device.modules.emplace(handle, std::move(module)).first->second;
  for (const Kernel& kernel : stored.code->kernels()) {
    stored.functions.push_back(device.new_handle());
    device.functions.emplace(stored.functions.back(), function_of(kernel, syntax, context, handle));
  }
  return handle;
}

void load(Handle* module, const char* image) {
  locked([](Device& device) { device.context(); });
  require(module != nullptr && image != nullptr);
  require_ptx(image);
  try {
    const ptx::Module syntax = ptx::parse(image);
    *module = locked([&](Device& device) { return install(device, syntax); });
  } catch (const ptx::Error& error) {
    throw Failure{Result::invalid_ptx, std::string("invalid PTX: ") + error.what()};
  }
}

/// The caller's options for the compiler. Only those that return something matter here.
struct JitOptions {
  std::span<const int> options;
  void** values;

  void** find(int option) const {
    const auto found = std::ranges::find(options, option);
    return found == options.end() ? nullptr : values + (found - options.begin());
  }

  /// False if the caller gave no room.
  bool write_log(int buffer_option, int size_option, std::string_view text) const {
    void** buffer = find(buffer_option);
    void** size = find(size_option);
    if (buffer == nullptr || size == nullptr || *buffer == nullptr) return false;
    const auto room = static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(*size));
    if (room == 0) return false;
    const Size length = text.copy(static_cast<char*>(*buffer), room - 1);
    static_cast<char*>(*buffer)[length] = '\0';
    *size = reinterpret_cast<void*>(length);
    return true;
  }
};

std::string warnings_of(Handle module) {
  return locked([&](Device& device) {
    std::string text;
    for (const Kernel& kernel : device.module(module).code->kernels()) {
      if (!kernel.unsupported.empty())
        text += "kernel `" + kernel.name + "` cannot run: " + kernel.unsupported + "\n";
    }
    return text;
  });
}

}  // namespace

Result cuModuleLoadData(Handle* module, const void* image) {
  return guarded([&] { load(module, static_cast<const char*>(image)); });
}

Result cuModuleLoadFatBinary(Handle* module, const void* image) {
  return cuModuleLoadData(module, image);
}

Result cuModuleLoad(Handle* module, const char* path) {
  return guarded([&] {
    require(path != nullptr);
    const std::ifstream file(path, std::ios::binary);
    require(file.is_open(), Result::file_not_found);
    std::ostringstream text;
    text << file.rdbuf();
    load(module, text.str().c_str());
  });
}

Result cuModuleLoadDataEx(Handle* module, const void* image, unsigned count, int* options, void** values) {
  return guarded([&] {
    require(count == 0 || (options != nullptr && values != nullptr));
    const JitOptions jit{{options, count}, values};
    const auto start = std::chrono::steady_clock::now();
    Failure failure{Result::success};
    try {
      load(module, static_cast<const char*>(image));
    } catch (const Failure& thrown) {
      failure = thrown;
    }
    if (void** time = jit.find(cuda::jit_wall_time)) {
      const float taken =
          std::chrono::duration<float, std::milli>(std::chrono::steady_clock::now() - start).count();
      std::memcpy(static_cast<void*>(time), &taken, sizeof taken);
    }
    const bool loaded = failure.result == Result::success;
    jit.write_log(cuda::jit_info_log_buffer, cuda::jit_info_log_buffer_size_bytes,
                  loaded ? warnings_of(*module) : "");
    const bool logged =
        jit.write_log(cuda::jit_error_log_buffer, cuda::jit_error_log_buffer_size_bytes, failure.explanation);
    if (!loaded) throw Failure{failure.result, logged ? "" : failure.explanation};
  });
}

Result cuModuleUnload(Handle module) {
  return call_when_idle([&](Device& device) {
    for (const Handle function : device.module(module).functions) device.functions.erase(function);
    device.modules.erase(module);
  });
}

Result cuModuleGetFunction(Handle* function, Handle module, const char* name) {
  return call([&](Device& device) {
    require(function != nullptr && name != nullptr);
    const std::vector<Handle>& all = device.module(module).functions;
    const auto found =
        std::ranges::find_if(all, [&](Handle each) { return device.function(each).kernel->name == name; });
    require(found != all.end(), Result::not_found);
    *function = *found;
  });
}

Result cuModuleGetFunctionCount(unsigned* count, Handle module) {
  return call([&](Device& device) { given(count) = device.module(module).functions.size(); });
}

Result cuModuleEnumerateFunctions(Handle* functions, unsigned room, Handle module) {
  return call([&](Device& device) {
    const std::vector<Handle>& all = device.module(module).functions;
    std::copy_n(all.begin(), std::min<Size>(room, all.size()), &given(functions));
  });
}

Result cuModuleGetGlobal_v2(Address* address, Size* size, Handle module, const char* name) {
  return call([&](Device& device) {
    require(name != nullptr && (address != nullptr || size != nullptr));
    const std::optional<Allocation> variable = device.module(module).code->variable(name);
    require(variable.has_value(), Result::not_found);
    if (address != nullptr) *address = variable->address;
    if (size != nullptr) *size = variable->size;
  });
}

}  // namespace oxide::emulator::driver
