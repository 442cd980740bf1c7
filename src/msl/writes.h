/* The state of the backward walk in place.c, and what it knows of the writes that lie ahead. */
#ifndef MSL_WRITES_H
#define MSL_WRITES_H

#include "msl/place.h"

typedef enum Memory {
    MEMORY_ARGUMENTS, /* thread memory of the callers */
    MEMORY_UNKNOWN,   /* thread memory behind a pointer of no known root */
    MEMORY_THREAD,    /* either of those, or any variable */
    MEMORY_THREADGROUP,
    MEMORY_DEVICE,
    MEMORY_LANES,
    MEMORY_COUNT
} Memory;

typedef struct Placer {
    Shader *shader;
    Place *places;
    uint8_t *summaries; /* by function number: the IrEffect bits that callers can see */
    IrFunction *function;
    const IrRegion *globals;
    uint32_t position, nesting;
    uint32_t next_write[MEMORY_COUNT];
    size_t indentation;
    bool names_everything; /* --force-temporary */
} Placer;

static inline Place *placed(const Placer *p, const IrInst *inst) {
    return &p->places[inst->number];
}

/* What a pointer is derived from by steps, offsets and casts. */
IrInst *writes_root(const Placer *p, IrInst *pointer);

/* Record a write at the walk's position: through a pointer, or by a template or a call with these effects. */
void writes_note_store(Placer *p, IrInst *pointer);
void writes_note_effects(Placer *p, IrInst *inst, uint32_t effects);

/* The position of the next write that could change a pointer's target, or what a template or a call reads. */
uint32_t writes_next_to(Placer *p, IrInst *pointer);
uint32_t writes_next_conflict(Placer *p, IrInst *inst, uint32_t effects);

#endif
