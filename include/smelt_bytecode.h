// Direct3D bytecode as input: DXBC of shader models 4.0 to 5.1, and DXIL. docs/bytecode.md has the details.
#include "smelt.h"

#ifndef SMELT_BYTECODE_H
#define SMELT_BYTECODE_H

#ifdef __cplusplus
extern "C" {
#endif

// Zeroed but for its size, it asks for Direct3D's behavior throughout.
typedef struct SmeltBytecodeOptions {
    size_t struct_size;
    // Trust the shader to stay inside its buffers and textures. The host then need not give the sizes of buffers.
    bool no_bounds_checks;
} SmeltBytecodeOptions;

// Whether the bytes start as a container does, which is what fxc and dxc write.
SMELT_API bool smelt_is_bytecode(const void *bytes, size_t size);

// Translates a container into a module, which is then like one from smelt_module_create. It also knows its registers
// and the container's root signature. The bytes are not kept, and `options` may be NULL.
SMELT_API SmeltModule *smelt_module_create_from_bytecode(const void *bytes, size_t size,
                                                         const SmeltBytecodeOptions *options,
                                                         const SmeltAllocator *allocator, SmeltError *error);

#ifdef __cplusplus
}
#endif

#endif
