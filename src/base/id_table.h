/* A pointer for each SPIR-V id. Where ids are dense it is a plain array. Otherwise pages appear on first write, so a
 * huge id bound costs only a directory. */
#ifndef BASE_ID_TABLE_H
#define BASE_ID_TABLE_H

#include "base/arena.h"

typedef struct IdTable {
    void **cells; /* of a dense table */
    void ***pages;
    uint32_t cell_count, bound;
} IdTable;

IdTable id_table_create(Arena *arena, uint32_t bound);
/* Faster, but it takes all of its memory at once. */
IdTable id_table_create_dense(Arena *arena, uint32_t bound);

COLD void *id_table_get_paged(const IdTable *table, uint32_t id);
COLD void **id_table_paged_cell(Arena *arena, IdTable *table, uint32_t id);

static inline void *id_table_get(const IdTable *table, uint32_t id) {
    return id < table->cell_count ? table->cells[id] : id_table_get_paged(table, id);
}

/* Where the id's pointer is kept. */
static inline void **id_table_cell(Arena *arena, IdTable *table, uint32_t id) {
    return id && id < table->cell_count ? &table->cells[id] : id_table_paged_cell(arena, table, id);
}

static inline void id_table_set(Arena *arena, IdTable *table, uint32_t id, void *value) {
    *id_table_cell(arena, table, id) = value;
}

#endif
