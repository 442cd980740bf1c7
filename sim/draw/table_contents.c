// What a table holds before a draw: made-up inputs for the first stage, and marks where the last will put its outputs.
#include "base/keep.h"
#include "draw/table.h"

#include <math.h>
#include <string.h>

enum { POINT_SIZE = 6 };

typedef struct {
    const Table *table;
    const Chain *chain;
    const Drawing *drawing;
    const Temper *temper;
    Random *random;
} Filler;

Word invent_word(Random *random, const Temper *temper, Scalar scalar, uint32_t component) {
    static const double ranges[4][2] = {{-1, 1}, {-1, 1}, {0.1, 0.9}, {0.8, 1.2}};
    if (scalar.kind != SCALAR_FLOAT)
        return (Word){.u = (uint32_t)invent_scalar(random, scalar, temper->data, true)};
    double low = temper->positive ? fmax(ranges[component][0], 0.05) : ranges[component][0];
    uint64_t bits = scalar_from_double(scalar, random_between(random, low, ranges[component][1]));
    return (Word){.f = (float)scalar_to_double(scalar, bits)};
}

void invent_wide(Random *random, const Temper *temper, Scalar scalar, void *words) {
    uint64_t bits = scalar.kind == SCALAR_FLOAT
                        ? scalar_from_double(scalar, random_between(random, temper->positive ? 0.05 : -2, 2))
                        : invent_scalar(random, scalar, temper->data, true);
    scalar_store(scalar, words, bits);
}

// Interpolation pulls values towards the middle, so thresholds near 1 need a wider range.
static Word invent_varying(Random *random, const Temper *temper, Scalar scalar, uint32_t component) {
    if (scalar.kind != SCALAR_FLOAT || !(temper->spread || temper->suggested))
        return invent_word(random, temper, scalar, component);
    double value = random_between(random, temper->positive ? 0.05 : -2, 2);
    return (Word){.f = (float)scalar_to_double(scalar, scalar_from_double(scalar, value))};
}

// Two triangles in perspective fill each quarter of the target, one facing each way. Or there are two points.
static void invent_corner(Word *words, uint32_t vertex, bool is_point, Random *random) {
    static const float corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {1, 1}, {0, 0}};
    static const float quarters[4][2] = {{-1, -1}, {0, -1}, {-1, 0}, {0, 0}};
    const float *corner = corners[vertex % 6], *quarter = quarters[vertex / 6];
    float w = (float)random_between(random, 1, 2);
    words[WORD_POSITION].f = w * (corner[0] + (is_point ? -0.5f : quarter[0]));
    words[WORD_POSITION + 1].f = is_point ? 0 : w * (corner[1] + quarter[1]);
    words[WORD_POSITION + 2].f = w * (float)random_between(random, 0.1, 0.9);
    words[WORD_POSITION + 3].f = w;
    words[WORD_POINT_SIZE].f = POINT_SIZE;
}

static void invent_control_point(Word *words, const Temper *temper, Random *random) {
    for (uint32_t i = 0; i < 4; i++)
        words[WORD_POSITION + i] = invent_word(random, temper, (Scalar){SCALAR_FLOAT, sizeof(Word)}, i);
    words[WORD_POINT_SIZE].f = (float)random_between(random, 1, POINT_SIZE);
}

// Halves hold these levels exactly. A triangle has no fourth outer or second inner one, and Metal no room for them.
// A flipped v trades the edges where it is 0 and 1, so those get one level then.
static void invent_levels(Word *words, const Chain *chain, Random *random) {
    for (uint32_t word = WORD_OUTER_LEVELS; word < WORD_INNER_LEVELS + 2; word++)
        words[word].f = 1.25f + (float)(random_next(random) % 28) / 8;
    if (!chain_patch_shape(chain).quads)
        words[WORD_OUTER_LEVELS + 3].f = words[WORD_INNER_LEVELS + 1].f = 0;
    else if (chain_option(chain, SMELT_OPTION_TESS_DOMAIN_ORIGIN_LOWER_LEFT))
        words[WORD_OUTER_LEVELS + 3] = words[WORD_OUTER_LEVELS + 1];
}

static void invent_given(const Filler *filler, Part part) {
    const Section *section = &filler->table->sections[part];
    const Temper *temper = filler->temper;
    Random *random = filler->random;
    Word *words = KEEP(Word, (size_t)section->span * RECORD_WORDS);
    // MSL that reads the wrong location must get plain wrong values. Zeros would often lead to an excuse.
    for (uint32_t i = 0; part == GIVEN_VERTICES && section->span && i < 4 * MAX_LOCATIONS; i++)
        words[WORD_VARYINGS + i].f = 0.3f + 0.2f * (float)(i % 4);
    for (uint32_t item = 0; item < section->groups * section->per_group; item++) {
        if (part == GIVEN_PATCHES)
            invent_levels(words, filler->chain, random);
        else if (chain_first(filler->chain) == STAGE_FRAGMENT)
            invent_corner(words, item, filler->drawing->topology == TOPOLOGY_POINT_LIST, random);
        else
            invent_control_point(words, temper, random);
        for (uint32_t i = 0; i < 2 * MAX_DISTANCES; i++)
            words[WORD_CLIP + i].f = (float)random_between(random, 0.1, 1);
        for_each_leaf (leaf, section->leaves) {
            for (uint32_t i = 0; leaf->built_in == ABSENT && i < leaf->length; i++)
                words[leaf->word + i] = invent_varying(random, temper, leaf->scalar, i);
            if (leaf->wide.size)
                invent_wide(random, temper, leaf->wide, &words[leaf->word]);
        }
        memcpy(filler->table->resource.buffer->bytes + section_record(section, 0, item) * sizeof(Record), words,
               section->span * sizeof(Record));
    }
}

// A mesh that never runs has no primitives.
static void clear_kept(const Table *table, Part part) {
    const Section *section = &table->sections[part];
    Record unset;
    for (size_t i = 0; i < RECORD_WORDS; i++)
        unset.words[i].u = UNSET_WORD;
    Record first = unset;
    first.words[WORD_PRIMITIVE_COUNT].u = 0;
    for (size_t record = section->first; record < section_record(section, section->groups + 1, 0); record++)
        memcpy(table->resource.buffer->bytes + record * sizeof unset,
               (record - section->first) % section->span ? &unset : &first, sizeof unset);
}

void table_fill(const Table *table, const Chain *chain, const Drawing *drawing, const Temper *temper, Random *random) {
    for (Part part = 0; part < PART_COUNT; part++) {
        if (part < KEPT_VERTICES)
            invent_given(&(Filler){table, chain, drawing, temper, random}, part);
        else
            clear_kept(table, part);
    }
}
