// One module, because the compilers spend most of their time on CUDA's headers.
#include "arithmetic.cu"
#include "blocks.cu"
#include "groups.cu"
#include "language.cu"
#include "services.cu"
