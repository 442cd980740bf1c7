#include "base/id_table.h"

void **id_table_add_page(Arena *arena, IdTable *table, uint32_t id) {
    if (id == 0 || id >= table->bound)
        fail(arena->failure, SMELT_ERROR_INVALID, "id %%%u lies outside the module's bound of %u", id, table->bound);
    return table->pages[id / ID_PAGE_SIZE] = arena_array(arena, void *, ID_PAGE_SIZE);
}
