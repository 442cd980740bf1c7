/* What the reader knows of a basic block. */
#ifndef READ_BLOCKS_H
#define READ_BLOCKS_H

#include "read/reader.h"

typedef struct Case Case;

typedef struct Phi {
    uint32_t id;
    IrInst *variable;
} Phi;

typedef struct Block {
    uint32_t label;
    uint32_t offset;     /* of the instruction after the label */
    uint32_t loop_merge; /* the offset of its OpLoopMerge, or 0 */
    bool claimed, reached;
    LIST(Phi) phis;
    IrInst *merges;    /* the open construct that a branch here leaves */
    IrInst *continues; /* the open loop that a branch here continues */
    IrInst *wrapper;   /* the `block` made so that nested code can leave the selection that merges here */
    Case *starts;      /* the case of an open switch */
    /* Where it was read: in an arm of `selection`, after the instruction `follows` or else at the start of `region`. */
    IrInst *selection, *follows;
    IrRegion *region;
    IrInst *join; /* the `block` that it has moved behind, as a second arm leads to it */
} Block;

/* flatten.c: moves `first`, which may be null, and all after it to the end of the region. */
void read_move_rest(Shader *shader, IrInst *first, IrRegion *region);

/* joins.c */
IrInst *read_wrapper_of(Shader *shader, Block *merge);
/* Goes on with a block that has been read already. `merge` is where the sequence would otherwise end. */
void read_join(Reader *reader, IrBuilder *b, Block *shared, Block *merge);

/* phis.c */
void read_find_phis(Reader *reader, Block *block);
/* Gives the phis of `to` the values that they have when it is entered from `from`. */
void read_store_phis(Reader *reader, IrBuilder *b, const Block *from, const Block *to);

#endif
