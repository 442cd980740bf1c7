#include "base/id_table.h"

enum { IDS_PER_PAGE = 64 };

IdTable id_table_create(Arena *arena, uint32_t bound) {
    return (IdTable){.pages = arena_array(arena, void **, bound / IDS_PER_PAGE + 1), .bound = bound};
}

IdTable id_table_create_dense(Arena *arena, uint32_t bound) {
    return (IdTable){.cells = arena_array(arena, void *, bound), .cell_count = bound, .bound = bound};
}

void *id_table_get_paged(const IdTable *table, uint32_t id) {
    void **page = id < table->bound ? table->pages[id / IDS_PER_PAGE] : NULL;
    return page ? page[id % IDS_PER_PAGE] : NULL;
}

void **id_table_paged_cell(Arena *arena, IdTable *table, uint32_t id) {
    if (id == 0 || id >= table->bound)
        fail(arena->failure, SMELT_ERROR_INVALID, "id %%%u lies outside the module's bound of %u", id, table->bound);
    void ***page = &table->pages[id / IDS_PER_PAGE];
    if (!*page)
        *page = arena_array(arena, void *, IDS_PER_PAGE);
    return *page + id % IDS_PER_PAGE;
}
