/* Decides where each value is printed: inside its user, in a statement of its own, or nowhere. */
#ifndef MSL_PLACE_H
#define MSL_PLACE_H

#include "ir/shader.h"

typedef enum Fate {
    FATE_UNUSED,
    FATE_FOLDED,    /* printed at each use */
    FATE_STATEMENT, /* printed where it stands; if it is used, it has a name */
} Fate;

/* Positions rise in tree order. */
typedef struct Place {
    IrRegion *scope;   /* the innermost region around all uses */
    IrInst *first_use; /* the statements that print the first and the last use */
    IrInst *last_use;
    IrInst *declarations; /* the first of the values and variables to declare just before this statement */
    IrInst *next_declared;
    IrInst *statement; /* the first in the region from this instruction on, or null */
    uint32_t position;
    union {
        uint32_t end;        /* of a construct: behind its regions */
        uint32_t next_write; /* of a variable, while the walk goes on */
    };
    uint8_t uses; /* 0, 1 or 2 for more */
    uint8_t fate;
    uint8_t expression_depth;
    uint8_t nesting;            /* of a construct's own region */
    bool is_conditional;        /* a use is under ?:, && or || */
    bool is_set_first;          /* a variable whose first use stores all of it */
    bool is_named;              /* by the printer, so far */
    bool is_declared_apart : 1; /* not by its own statement */
    bool is_continued : 1;      /* a loop that has a `continue` */
    bool declares_variable : 1; /* a store that does */
} Place;

/* Returns a table by instruction number. `indentation` gets the sum of the levels of all lines, or near it. */
Place *msl_place(Shader *shader, size_t *indentation);

#endif
