// Where a chain is not a whole pipeline, a table of records stands in for the rest. It gives the first stage its
// inputs, and keeps the outputs of the last, which are then compared in place of pixels.
#ifndef SIM_DRAW_TABLE_H
#define SIM_DRAW_TABLE_H

#include "diff/invent.h"
#include "draw/chain.h"
#include "draw/interface.h"

// Fills what is kept before a draw. Where Vulkan leaves it, the shader has not written the output.
enum { UNSET_WORD = 0x7fd5a5a5 };

typedef enum {
    GIVEN_VERTICES,
    GIVEN_PATCHES,
    GIVEN_PAYLOADS,
    KEPT_VERTICES,
    KEPT_PATCHES,
    KEPT_PRIMITIVES,
    KEPT_THREADGROUPS,
    PART_COUNT,
} Part;

// Items lie group by group: the vertices of an instance, the control points of a patch, or the primitives of a mesh.
// One more group follows, where Vulkan puts all that has no room.
typedef struct {
    Leaves leaves;
    const char *item_name, *group_name; // the first is null if a group is one item
    uint32_t groups, per_group;         // zero if the table lacks this part
    uint32_t first, span;               // in records: where the part starts, and the size of an item
} Section;

typedef struct {
    Resource resource; // as which Vulkan binds it; Metal's side never sees that
    Section sections[PART_COUNT];
} Table;

// Lays out the table for the pipeline's draw, and makes up what it gives. Returns null for a whole pipeline.
const Table *table_invent(const Chain *chain, Pipeline *pipeline, const Temper *temper, Random *random);
// The same table, with the inputs and outputs of another form of the chain's only shader.
const Table *table_for_other(const Table *table, const Chain *chain, const SpirvModule *other);

// The number of an item's record.
size_t section_record(const Section *section, uint32_t group, uint32_t item);

// ---- The contents

// The last step of table_invent.
void table_fill(const Table *table, const Chain *chain, const Drawing *drawing, const Temper *temper, Random *random);

// Any attribute may be a position, so the third component suits a depth, and the fourth a w.
Word invent_word(Random *random, const Temper *temper, Scalar scalar, uint32_t component);
// Puts a 64-bit value into two words.
void invent_wide(Random *random, const Temper *temper, Scalar scalar, void *words);

// ---- Comparing

// One component of an output in one record.
typedef struct {
    const Section *section;
    const Leaf *leaf;
    uint32_t group, item, component;
    size_t record, offset; // the second is in bytes from the start of the table
} KeptValue;

// Lists the values that the shader has written on Vulkan, and that Metal should have too. `vulkan` is the table there.
KeptValue *table_values(const Table *table, const Chain *chain, const uint8_t *vulkan, size_t *count);

// As "normal[2]", and as "location 1, vertex 4, instance 0".
const char *kept_value_name(const KeptValue *value);
const char *kept_value_place(const KeptValue *value);

#endif
