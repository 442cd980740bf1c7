// A function's control flow as nested statements, in which each block stands once.
#ifndef DXIL_STRUCTURE_H
#define DXIL_STRUCTURE_H

#include "bytecode/dxil/graph.h"

typedef enum StatementKind {
    STATEMENT_CODE,   // the block's instructions, and its terminator if that leaves the function
    STATEMENT_BRANCH, // its `if` or `switch`, with a body for each successor
    STATEMENT_LOOP,   // the loop that it heads, with one body
    STATEMENT_GUARD,  // `if (the block's flag)`, with one body

    // An edge from the block to `target`. It gives the target's phis their values, sets its flag if it has one, and
    // then:
    STATEMENT_GO_ON, // nothing more, as the guards on the way there are all closed
    STATEMENT_BREAK,
    STATEMENT_CONTINUE,
    STATEMENT_RETURN,
} StatementKind;

typedef struct Statement {
    StatementKind kind;
    Node *node, *target;
    Loop *loop;                // that a break leaves
    struct Statement **bodies; // the first statement of each, or null
    struct Statement *next;
    Nodes resets; // the blocks whose flags are cleared before this statement
} Statement;

// Whether an instruction's result depends on which lanes run it together.
typedef bool SeesOtherLanes(const LlvmValue *inst);

Statement *dxil_structure(Arena *arena, Graph *graph, SeesOtherLanes *sees_other_lanes);

#endif
