#pragma once

#include <cuda.h>
#include <dlfcn.h>

#include <stdexcept>
#include <string>

inline void* symbol(const std::string& name) {
  static void* const library = dlopen(EMULATOR_LIBRARY, RTLD_NOW);
  if (library == nullptr) throw std::runtime_error(dlerror());
  return dlsym(library, name.c_str());
}

#define TEXT_OF(name) #name
/// The library's function of the name and type that cuda.h gives to `name`.
#define CU(name) reinterpret_cast<decltype(&name)>(symbol(TEXT_OF(name)))
