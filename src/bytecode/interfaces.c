/* The global variables that each entry point of a library uses, which SPIR-V wants listed. */
#include "bytecode/writer.h"

/* Each entry point walks all that it calls, so many of them over one large function would take quadratic time. */
enum { MOST_STEPS = 1 << 22 };

typedef struct Symbol {
    bool is_variable;
    uint32_t listed_for; /* the function that has mentioned it last, then the entry point that has reached it last */
    SpirvWords mentions; /* of a function: each variable and function in it */
} Symbol;

/* The first word of an instruction that can name a global variable or a function. The others up to `*end` can too. */
static uint32_t first_mention(const uint32_t *words, uint32_t *end) {
    *end = words[0] >> 16;
    switch (words[0] & 0xffff) {
    case SpvOpFunctionCall: return 3;
    case SpvOpTraceRayKHR:
    case SpvOpExecuteCallableKHR: return *end - 1;
    case SpvOpStore: *end = 2; return 1;
    case SpvOpLoad:
    case SpvOpAccessChain:
    case SpvOpRawAccessChainNV:
    case SpvOpArrayLength:
    case SpvOpImageTexelPointer: *end = 4; return 3;
    default: return *end;
    }
}

static Symbol *symbol_of(const Map *symbols, uint32_t id) {
    return map_get(symbols, (MapKey){1, id});
}

static Symbol *add_symbol(DxWriter *w, Map *symbols, uint32_t id) {
    if (!symbol_of(symbols, id))
        map_set(w->arena, symbols, (MapKey){1, id}, arena_new(w->arena, Symbol));
    return symbol_of(symbols, id);
}

static Map find_mentions(DxWriter *w) {
    Map symbols = {0};
    list_for_each (const uint32_t, variable, &w->interface)
        add_symbol(w, &symbols, *variable)->is_variable = true;
    uint32_t function = 0;
    for (uint32_t at = 0; at < w->functions.count; at += w->functions.items[at] >> 16) {
        const uint32_t *words = w->functions.items + at;
        if ((words[0] & 0xffff) == SpvOpFunction)
            add_symbol(w, &symbols, function = words[2]);
        if ((words[0] & 0xffff) == SpvOpFunctionCall)
            add_symbol(w, &symbols, words[3]);
        for (uint32_t end, i = first_mention(words, &end); i < end; i++) {
            Symbol *symbol = symbol_of(&symbols, words[i]);
            if (symbol && symbol->listed_for != function) {
                symbol->listed_for = function;
                list_push(w->arena, &symbol_of(&symbols, function)->mentions, words[i]);
            }
        }
    }
    return symbols;
}

void dx_list_interfaces(DxWriter *w) {
    Map symbols = find_mentions(w);
    SpirvWords reached = {0};
    uint32_t steps = 0, mark = w->bound;
    list_for_each (DxEntryPoint, entry, &w->library) {
        mark++;
        reached.count = 0;
        list_push(w->arena, &reached, entry->function);
        for (uint32_t i = 0; i < reached.count; i++) {
            const Symbol *user = symbol_of(&symbols, reached.items[i]);
            if (user->is_variable)
                list_push(w->arena, &entry->interface, reached.items[i]);
            if ((steps += user->mentions.count) > MOST_STEPS)
                dx_over_limit(w, "the shaders of this library share too much code; split it");
            list_for_each (const uint32_t, id, &user->mentions) {
                Symbol *symbol = symbol_of(&symbols, *id);
                if (symbol->listed_for != mark)
                    list_push(w->arena, &reached, *id);
                symbol->listed_for = mark;
            }
        }
    }
}
