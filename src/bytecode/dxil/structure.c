// Turns a graph of blocks into `if`, `switch` and loops, without copying a block.
//
// A block with one way in stands in the arm of its branch. A block where ways join follows its dominator, so lanes meet
// again as early as they can. A block outside a loop follows the loop, so it runs once for all lanes that left. Where
// lanes bound for another block pass by, a flag guards it:
//
//     A: br x, B, C         A; bool to_c = false;
//     B: br y, D, C    ->   if (x) { B; if (y) D; else to_c = true; } else to_c = true;
//     C: br E               if (to_c) C;
//     D: br E               E;
//
// Guards stand side by side, so joins that cross do not nest, and no `do { } while (false)` is needed.
#include "bytecode/dxil/structure.h"

// From this depth on, blocks stand side by side under guards. An unrolled loop with a `break` can nest without end.
enum { DEEPEST_ARM = 32 };

typedef struct Structurer {
    Arena *arena;
    Nodes waiting; // a stack of the blocks that the open bodies have yet to place
} Structurer;

typedef struct Body {
    Statement **end;
    uint32_t depth;
    uint32_t travellers; // edges that have reached the end so far, on their way to a block that is still to come
} Body;

static bool is_back_edge(const Node *from, const Node *to) {
    return to->order <= from->order;
}

// An edge to a bare `return` returns on the spot. An outermost loop's own test still breaks, which reads better.
static bool returns_at_once(const Node *from, const Node *to) {
    const LlvmValue *first = to->block->first;
    if (first->op != LLVM_RETURN || first->operand_count)
        return false;
    if (!from->loop || from->loop->outer)
        return true;
    bool is_test = graph_is_header(from);
    for (uint32_t i = 0; from->successors.count == 2 && i < 2; i++)
        is_test |= is_back_edge(from, from->successors.items[i]);
    return !is_test;
}

// ---- Where each block goes

static void count_edges(const Node *from) {
    list_for_each (Node *const, to, &from->successors) {
        if (is_back_edge(from, *to) || returns_at_once(from, *to))
            continue;
        (*to)->arrivals++;
        if (graph_loop_left(from, *to))
            from->loop->exits++;
    }
}

// The X of `if (c) { X; break; }` is no part of the natural loop. Where no lane can tell, it stays in, and needs no
// flag.
static bool can_stay_in_loop(const Node *node, SeesOtherLanes *sees_other_lanes) {
    const Node *source = node->dominator;
    if (node->predecessors.count != 1 || node->successors.count != 1 || graph_is_header(node) ||
        node->successors.items[0]->arrivals < 2 || !graph_loop_left(source, node) || source->loop->exits < 2)
        return false;
    for (const LlvmValue *inst = node->block->first; inst; inst = inst->next)
        if (sees_other_lanes(inst))
            return false;
    return true;
}

// A block follows its dominator, or else the outermost loop that holds the dominator and not the block.
static void choose_leaders(Arena *arena, const Graph *graph, SeesOtherLanes *sees_other_lanes) {
    list_for_each (Node *const, node, &graph->ordered)
        count_edges(*node);
    list_for_each (Node *const, node, &graph->ordered)
        if ((*node)->arrivals && can_stay_in_loop(*node, sees_other_lanes))
            (*node)->loop = (*node)->dominator->loop;
    for (uint32_t i = graph->ordered.count; --i;) {
        Node *node = graph->ordered.items[i];
        const Loop *left = graph_loop_left(node->dominator, node);
        Node *leader = left ? left->header : node->dominator;
        leader->weight += ++node->weight;
        if (node->arrivals)
            list_push(arena, &leader->followers, node);
    }
}

// ---- Statements

static void place_waiting(Structurer *s, Body *body, uint32_t floor);

static Statement *add(Structurer *s, Body *body, StatementKind kind, Node *node, uint32_t body_count) {
    Statement *statement = arena_new(s->arena, Statement);
    *statement = (Statement){kind, node, .bodies = arena_array(s->arena, Statement *, body_count)};
    *body->end = statement;
    body->end = &statement->next;
    return statement;
}

static Body open_body(const Body *outer, Statement *statement, uint32_t index) {
    return (Body){&statement->bodies[index], outer->depth + 1, 0};
}

static StatementKind kind_of_edge(const Node *from, const Node *to) {
    if (is_back_edge(from, to))
        return STATEMENT_CONTINUE;
    if (returns_at_once(from, to))
        return STATEMENT_RETURN;
    return graph_loop_left(from, to) ? STATEMENT_BREAK : STATEMENT_GO_ON;
}

static StatementKind add_edge(Structurer *s, Body *body, Node *from, Node *to) {
    Statement *edge = add(s, body, kind_of_edge(from, to), from, 0);
    edge->target = to;
    if (edge->kind == STATEMENT_BREAK) {
        edge->loop = graph_loop_left(from, to);
        edge->loop->breaks++;
    }
    body->travellers += edge->kind == STATEMENT_GO_ON;
    return edge->kind;
}

static void add_arm(Structurer *s, Body *body, Statement *branch, uint32_t index) {
    Body arm = open_body(body, branch, index);
    Node *target = branch->node->successors.items[index];
    if (add_edge(s, &arm, branch->node, target) == STATEMENT_GO_ON && target->arrivals == 1 &&
        target->dominator == branch->node && arm.depth < DEEPEST_ARM) {
        list_push(s->arena, &s->waiting, target);
        place_waiting(s, &arm, s->waiting.count - 1);
    }
    body->travellers += arm.travellers;
}

// Low for an arm that is short and likely to leave.
static uint32_t cost_of_arm(const Node *from, const Node *to) {
    switch (kind_of_edge(from, to)) {
    case STATEMENT_GO_ON: return to->arrivals == 1 ? to->weight + 1 : UINT32_MAX;
    case STATEMENT_CONTINUE: return 1;
    default: return 0;
    }
}

// Returns the first statement that can set the flag of one of the block's followers.
static Statement *add_block(Structurer *s, Body *body, Node *node) {
    Statement *code = add(s, body, STATEMENT_CODE, node, 0);
    Node **successors = node->successors.items;
    if (node->successors.count == 1)
        add_edge(s, body, node, successors[0]);
    if (node->successors.count < 2)
        return code;
    Statement *branch = add(s, body, STATEMENT_BRANCH, node, node->successors.count);
    if (node->block->terminator->op == LLVM_SWITCH) {
        for (uint32_t i = 0; i < node->successors.count; i++)
            add_arm(s, body, branch, i);
        return branch;
    }
    // If no lane comes out of the first arm, as in `if (x) break;`, the other needs no `else`.
    uint32_t first = cost_of_arm(node, successors[1]) < cost_of_arm(node, successors[0]);
    add_arm(s, body, branch, first);
    if (body->travellers)
        add_arm(s, body, branch, !first);
    else
        add_edge(s, body, node, successors[!first]);
    return branch;
}

// A header's followers are of two kinds: those inside its loop, and those after it.
static void await_followers(Structurer *s, const Node *node, Statement *reset_before, bool after_loop) {
    list_for_each (Node *const, follower, &node->followers) {
        if ((*follower)->is_placed || (graph_loop_left(node, *follower) != NULL) != after_loop)
            continue;
        (*follower)->reset_before = reset_before;
        list_push(s->arena, &s->waiting, *follower);
    }
}

static Statement *add_block_or_loop(Structurer *s, Body *body, Node *node) {
    if (!graph_is_header(node))
        return add_block(s, body, node);
    Statement *loop = add(s, body, STATEMENT_LOOP, node, 1);
    Body inside = open_body(body, loop, 0);
    uint32_t floor = s->waiting.count;
    await_followers(s, node, add_block(s, &inside, node), false);
    place_waiting(s, &inside, floor);
    body->travellers += node->loop->breaks;
    return loop;
}

static void add_guarded(Structurer *s, Body *body, Node *node) {
    node->is_guarded = true;
    list_push(s->arena, &node->reset_before->resets, node);
    Body inside = open_body(body, add(s, body, STATEMENT_GUARD, node, 1), 0);
    uint32_t floor = s->waiting.count;
    Statement *start = add_block_or_loop(s, &inside, node);
    bool followers_nest = inside.depth < DEEPEST_ARM;
    await_followers(s, node, followers_nest ? start : node->reset_before, graph_is_header(node));
    if (followers_nest)
        place_waiting(s, &inside, floor);
    body->travellers += inside.travellers;
}

// Places the blocks above `floor`, and their followers. Every edge to a block has been placed before it is.
static void place_waiting(Structurer *s, Body *body, uint32_t floor) {
    while (s->waiting.count > floor) {
        Node *node = s->waiting.items[--s->waiting.count];
        node->is_placed = true;
        body->travellers -= node->arrivals;
        if (body->travellers)
            add_guarded(s, body, node);
        else
            await_followers(s, node, add_block_or_loop(s, body, node), graph_is_header(node));
    }
}

Statement *dxil_structure(Arena *arena, Graph *graph, SeesOtherLanes *sees_other_lanes) {
    choose_leaders(arena, graph, sees_other_lanes);
    Structurer s = {.arena = arena};
    Statement *first = NULL;
    list_push(arena, &s.waiting, graph->nodes);
    place_waiting(&s, &(Body){.end = &first}, 0);
    return first;
}
