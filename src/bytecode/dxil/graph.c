// Orders a function's blocks, and finds their dominators and loops. Nothing here recurses or is quadratic.
#include "bytecode/dxil/graph.h"

static void link_successors(Arena *arena, Graph *graph, Node *node) {
    const LlvmValue *terminator = node->block->terminator;
    for (uint32_t i = 0; i < terminator->number_count; i++) {
        Node *target = &graph->nodes[terminator->numbers[i]];
        Nodes *sources = &target->predecessors;
        if (sources->count && sources->items[sources->count - 1] == node)
            continue;
        list_push(arena, &node->successors, target);
        list_push(arena, sources, node);
    }
}

// Reverse post-order. The walk takes the last successor first, so that `then` ends up before `else`.
static void order_nodes(Arena *arena, Graph *graph) {
    typedef struct Visit {
        Node *node;
        uint32_t done;
    } Visit;
    LIST(Visit) stack = {0};
    Nodes finished = {0};
    link_successors(arena, graph, graph->nodes);
    graph->nodes->order = 1;
    list_push(arena, &stack, (Visit){graph->nodes, 0});
    while (stack.count) {
        Visit *visit = &stack.items[stack.count - 1];
        const Nodes *successors = &visit->node->successors;
        if (visit->done == successors->count) {
            list_push(arena, &finished, visit->node);
            stack.count--;
            continue;
        }
        Node *next = successors->items[successors->count - ++visit->done];
        if (!next->order) {
            next->order = 1;
            link_successors(arena, graph, next);
            list_push(arena, &stack, (Visit){next, 0});
        }
    }
    while (finished.count) {
        Node *node = finished.items[--finished.count];
        list_push(arena, &graph->ordered, node);
        node->order = graph->ordered.count;
    }
}

static Node *common_dominator(Node *a, Node *b) {
    while (a != b) {
        if (a->depth == b->depth) {
            bool can_skip = a->shortcut != b->shortcut;
            a = can_skip ? a->shortcut : a->dominator;
            b = can_skip ? b->shortcut : b->dominator;
        } else if (a->depth > b->depth) {
            a = a->shortcut->depth >= b->depth ? a->shortcut : a->dominator;
        } else {
            b = b->shortcut->depth >= a->depth ? b->shortcut : b->dominator;
        }
    }
    return a;
}

// One pass is enough where loops have one way in, as edges back to a header then change nothing.
static void find_dominator(Node *node) {
    Node *dominator = NULL;
    list_for_each (Node *const, source, &node->predecessors)
        if ((*source)->order < node->order)
            dominator = dominator ? common_dominator(dominator, *source) : *source;
    node->dominator = dominator;
    node->shortcut = dominator ? dominator : node;
    if (!dominator)
        return;
    node->depth = dominator->depth + 1;
    // Two shortcuts of one length join into a longer one, which makes any climb logarithmic.
    const Node *above = dominator->shortcut;
    if (dominator->depth - above->depth == above->depth - above->shortcut->depth)
        node->shortcut = above->shortcut;
}

static _Noreturn void refuse_depth(Arena *arena) {
    fail(arena->failure, SMELT_ERROR_LIMIT,
         "loops nest more than %d deep; move the inner ones to a [noinline] function", GRAPH_MAX_LOOP_DEPTH);
}

static Loop *outermost_so_far(Arena *arena, Loop *loop) {
    for (uint32_t depth = 1; loop->outer; loop = loop->outer)
        if (++depth > GRAPH_MAX_LOOP_DEPTH)
            refuse_depth(arena);
    return loop;
}

// Walks backward from the edges that return to the header. Inner loops are known by now, and are crossed in one step.
static void find_loop(Arena *arena, Node *header, Nodes *stack) {
    list_for_each (Node *const, source, &header->predecessors)
        if ((*source)->order >= header->order)
            list_push(arena, stack, *source);
    if (!stack->count)
        return;
    Loop *loop = header->loop = arena_new(arena, Loop);
    loop->header = header;
    while (stack->count) {
        Node *node = stack->items[--stack->count];
        if (node->order < header->order)
            dxil_damaged(arena, "a loop has several ways in");
        if (node->loop) {
            Loop *inner = outermost_so_far(arena, node->loop);
            if (inner == loop)
                continue;
            inner->outer = loop;
            node = inner->header;
        } else {
            node->loop = loop;
        }
        list_for_each (Node *const, source, &node->predecessors)
            list_push(arena, stack, *source);
    }
}

Graph dxil_build_graph(Arena *arena, const LlvmFunction *function) {
    Graph graph = {.nodes = arena_array(arena, Node, function->blocks.count)};
    for (uint32_t i = 0; i < function->blocks.count; i++)
        graph.nodes[i].block = &function->blocks.items[i];
    order_nodes(arena, &graph);
    if (graph.nodes->predecessors.count)
        dxil_damaged(arena, "a branch leads to the first block of a function");
    Nodes stack = {0};
    for (uint32_t i = graph.ordered.count; i--;)
        find_loop(arena, graph.ordered.items[i], &stack);
    list_for_each (Node *const, node, &graph.ordered) {
        find_dominator(*node);
        Loop *loop = graph_is_header(*node) ? (*node)->loop : NULL;
        if (loop)
            loop->depth = loop->outer ? loop->outer->depth + 1 : 1;
        if (loop && loop->depth > GRAPH_MAX_LOOP_DEPTH)
            refuse_depth(arena);
    }
    return graph;
}

Loop *graph_loop_left(const Node *from, const Node *to) {
    Loop *left = NULL, *source = from->loop;
    for (const Loop *target = to->loop; source && source != target;) {
        if (target && target->depth >= source->depth) {
            target = target->outer;
        } else {
            left = source;
            source = source->outer;
        }
    }
    return left;
}
