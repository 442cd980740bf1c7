/* A pointer for each SPIR-V id. Pages appear on first write, so a huge id bound costs only a directory. */
#ifndef BASE_ID_TABLE_H
#define BASE_ID_TABLE_H

#include "base/arena.h"

enum { ID_PAGE_SIZE = 64 };

typedef struct IdTable {
    void ***pages;
    uint32_t bound;
} IdTable;

static inline IdTable id_table_create(Arena *arena, uint32_t bound) {
    return (IdTable){arena_array(arena, void **, bound / ID_PAGE_SIZE + 1), bound};
}

static inline void *id_table_get(const IdTable *table, uint32_t id) {
    void **page = id < table->bound ? table->pages[id / ID_PAGE_SIZE] : NULL;
    return page ? page[id % ID_PAGE_SIZE] : NULL;
}

void **id_table_add_page(Arena *arena, IdTable *table, uint32_t id);

/* Where the id's pointer is kept. */
static inline void **id_table_cell(Arena *arena, IdTable *table, uint32_t id) {
    void **page = id && id < table->bound ? table->pages[id / ID_PAGE_SIZE] : NULL;
    return (page ? page : id_table_add_page(arena, table, id)) + id % ID_PAGE_SIZE;
}

static inline void id_table_set(Arena *arena, IdTable *table, uint32_t id, void *value) {
    *id_table_cell(arena, table, id) = value;
}

#endif
