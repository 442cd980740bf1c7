// A function's blocks as a graph, with their order, dominators and loops.
#ifndef DXIL_GRAPH_H
#define DXIL_GRAPH_H

#include "bytecode/dxil/llvm/module.h"

enum { GRAPH_MAX_LOOP_DEPTH = 64 };

typedef struct Node Node;
typedef LIST(Node *) Nodes;

// A natural loop: its header, and each block that can reach the header again without leaving what that dominates.
typedef struct Loop {
    Node *header;
    struct Loop *outer;
    uint32_t depth; // 1 for an outermost loop

    uint32_t exits, breaks;               // structure.c
    uint32_t merge_label, continue_label; // flow.c
} Loop;

struct Node {
    const LlvmBlock *block;
    Nodes successors, predecessors; // without repeats; a switch's default is first
    uint32_t order; // counts from 1. Only an edge back to a loop's header does not lead to a higher one.
    Loop *loop;     // the innermost that holds it, or null
    Node *dominator;
    Node *shortcut; // a higher dominator, for climbing in few steps
    uint32_t depth; // in the tree of dominators

    // structure.c
    Nodes followers;
    uint32_t arrivals, weight;
    bool is_placed, is_guarded;
    struct Statement *reset_before;

    // flow.c
    bool is_reached;
    uint32_t flag, case_label;
};

typedef struct Graph {
    Node *nodes;   // one for each block
    Nodes ordered; // those that can be reached, by `order`
} Graph;

// Refuses a loop that has several ways in.
Graph dxil_build_graph(Arena *arena, const LlvmFunction *function);

static inline bool graph_is_header(const Node *node) {
    return node->loop && node->loop->header == node;
}

// The outermost loop that an edge between the two leaves, or null.
Loop *graph_loop_left(const Node *from, const Node *to);

#endif
