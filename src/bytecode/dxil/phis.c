// A phi is a variable. Each edge into its block stores to it, and each use loads it.
//
// Metal has no variable that can choose among resources or arrays. So a phi or a `select` of handles or pointers must
// stay within one array, and only chooses the index.
#include "bytecode/dxil/translator.h"

typedef struct PhiStore {
    const LlvmValue *phi, *source;
    Meaning meaning;
} PhiStore;

typedef LIST(PhiStore) PhiStores;

PhiEdges dxil_find_phi_edges(Translator *t, const LlvmFunction *function) {
    PhiEdges edges = {0};
    list_for_each (const LlvmBlock, block, &function->blocks) {
        for (const LlvmValue *phi = block->first; phi->op == LLVM_PHI; phi = phi->next) {
            for (uint32_t i = 0; i < phi->operand_count; i++) {
                MapKey edge = map_key(block, phi->numbers[i]);
                PhiStores *stores = map_get(&edges.stores, edge);
                if (!stores)
                    map_set(t->arena, &edges.stores, edge, stores = arena_new(t->arena, PhiStores));
                // A switch is listed once for each of its cases that leads here.
                if (!stores->count || stores->items[stores->count - 1].phi != phi)
                    list_push(t->arena, stores, (PhiStore){.phi = phi, .source = phi->operands[i]});
            }
        }
    }
    return edges;
}

// The part of a meaning that a variable can hold. Absent if there is none.
static DxValue choice_in(const Meaning *meaning) {
    if (meaning->kind == MEANS_POINTER)
        return meaning->pointer->is_in_array ? meaning->pointer->indices[meaning->pointer->index_count - 1]
                                             : (DxValue){0};
    return meaning->kind == MEANS_VALUE || meaning->kind == MEANS_HANDLE ? meaning->value : (DxValue){0};
}

static Meaning with_choice(Translator *t, Meaning meaning, DxValue choice) {
    if (meaning.kind != MEANS_POINTER) {
        meaning.value = choice;
        return meaning;
    }
    Pointer *pointer = arena_copy(t->arena, meaning.pointer, sizeof *pointer);
    DxValue *indices = arena_copy(t->arena, pointer->indices, pointer->index_count * sizeof *indices);
    indices[pointer->index_count - 1] = choice;
    pointer->indices = indices;
    meaning.pointer = pointer;
    return meaning;
}

static bool is_same_array(const Pointer *a, const Pointer *b) {
    if (a->variable != b->variable || a->index_count != b->index_count)
        return false;
    for (uint32_t i = 0; i + a->is_in_array < a->index_count; i++)
        if (!a->indices[i].is_constant || a->indices[i].id != b->indices[i].id)
            return false;
    return true;
}

// A descriptor of a heap is told its type anew before each use.
static bool is_in_heap(const Meaning *handle) {
    return !handle->resource || handle->resource->is_heap;
}

static bool is_same_source(const Meaning *a, const Meaning *b) {
    switch (a->kind) {
    case MEANS_VALUE: return true;
    case MEANS_POINTER: return is_same_array(a->pointer, b->pointer);
    case MEANS_HANDLE: return a->resource == b->resource || (is_in_heap(a) && is_in_heap(b));
    case MEANS_RAY_QUERY: return a->id == b->id;
    default: return false;
    }
}

static void require_same_source(Translator *t, const Meaning *a, const Meaning *b) {
    if (a->kind != b->kind || !is_same_source(a, b))
        dx_unsupported(t->w, "the shader chooses among different resources, arrays, structs or ray queries as it runs; "
                             "use each in a branch of its own");
}

static void store_phi(Translator *t, const PhiStore *store) {
    Meaning *phi = &t->meanings[store->phi->index];
    DxValue choice = choice_in(&store->meaning);
    if (!phi->kind) {
        *phi = store->meaning;
        phi->phi_variable = 0;
        if (phi->kind == MEANS_VALUE)
            phi->origin = NULL;
        if (choice.id)
            phi->phi_variable = dx_variable(t->w, SpvStorageClassFunction, dx_type_id(t->w, choice.type),
                                            dxil_plain_name(t, store->phi->name), 0);
    }
    require_same_source(t, phi, &store->meaning);
    if (phi->phi_variable)
        dx_store(t->w, phi->phi_variable, dxil_fit(t, choice, choice_in(phi).type.scalar));
}

void dxil_store_phis(Translator *t, const PhiEdges *edges, uint32_t from, const LlvmBlock *to) {
    PhiStores *stores = to->first->op == LLVM_PHI ? map_get(&edges->stores, map_key(to, from)) : NULL;
    if (!stores)
        return;
    // All are read before any is written, as phis may swap their values.
    list_for_each (PhiStore, store, stores) {
        LlvmTypeKind kind = store->source->type->kind;
        t->constant_steps = 0;
        if (store->source->op != LLVM_UNDEF || (kind != LLVM_STRUCT && kind != LLVM_POINTER))
            store->meaning = dxil_meaning(t, store->source);
    }
    list_for_each (const PhiStore, store, stores)
        if (store->meaning.kind && store->source != store->phi)
            store_phi(t, store);
}

Meaning dxil_load_phi(Translator *t, Meaning phi) {
    return phi.phi_variable ? with_choice(t, phi, dx_load(t->w, choice_in(&phi).type, phi.phi_variable)) : phi;
}

void dxil_select_reference(Translator *t, DxValue condition, Meaning yes, Meaning no) {
    require_same_source(t, &yes, &no);
    if (choice_in(&yes).id)
        yes = with_choice(t, yes, dx_select(t->w, condition, choice_in(&yes), choice_in(&no)));
    dxil_define(t, yes);
}
