/* Root signatures: reading their two forms, and finding a register in one. All of these fail through the arena. */
#ifndef D3D_ROOT_SIGNATURE_H
#define D3D_ROOT_SIGNATURE_H

#include "d3d/signature_source.h"
#include "smelt_d3d.h"

enum { D3D_MOST_ROOT_WORDS = 64 };

SmeltRootSignature d3d_parse_text(Arena *arena, const D3dSignatureSource *source);
SmeltRootSignature d3d_parse_blob(Arena *arena, const uint8_t *bytes, size_t size);
bool d3d_is_blob(const uint8_t *bytes, size_t size);

/* A deep copy that is checked, and in which each range has its offset. */
const SmeltRootSignature *d3d_adopt_signature(Arena *arena, const SmeltRootSignature *signature);

typedef struct D3dRegister {
    SmeltRegisterClass register_class;
    uint32_t number, space;
} D3dRegister;

static inline char d3d_class_letter(SmeltRegisterClass register_class) {
    return "tubs"[register_class];
}

typedef struct D3dPlace {
    uint32_t parameter; /* one past the last for a static sampler; SMELT_NONE if the register is not covered */
    uint32_t entry;     /* in a table */
} D3dPlace;

/* Where a stage finds `count` registers from `first` on, side by side. */
D3dPlace d3d_find_register(const SmeltRootSignature *signature, SmeltStage stage, D3dRegister first, uint32_t count);

#endif
