// Vulkan's side of a comparison: the modules that it runs, and what happens to its table afterwards.
#include "base/keep.h"
#include "reference/emitted.h"
#include "reference/reference.h"
#include "reference/stand_in.h"
#include "reference/wrap.h"
#include "streams/requests.h"

#include <math.h>
#include <string.h>

// Two vertices of a patch are the same if their coordinates are this close. Metal's factors are only halves.
static const float same_place = 2e-3f;

static void add_stand_ins(const Chain *chain, const Table *table, const SpirvModule **modules) {
    Stage first = chain_first(chain), last = chain_last(chain);
    if (first == STAGE_CONTROL || first == STAGE_GEOMETRY || first == STAGE_FRAGMENT)
        modules[STAGE_VERTEX] = stand_in_vertex(table, table->sections[GIVEN_VERTICES].leaves);
    if (first == STAGE_EVALUATION) {
        modules[STAGE_VERTEX] = stand_in_vertex(table, (Leaves){0});
        modules[STAGE_CONTROL] = stand_in_control(table, chain);
    }
    if (last == STAGE_CONTROL)
        modules[STAGE_EVALUATION] = stand_in_evaluation(chain);
    if (last == STAGE_TASK)
        modules[STAGE_MESH] = stand_in_mesh();
}

// Options that move the position do so on Metal's side alone, and not where it goes to a buffer.
static void apply_position_options(const Chain *chain, const Table *table) {
    const Section *section = &table->sections[KEPT_VERTICES];
    if (chain_last(chain) != chain_last_before_raster(chain) ||
        chain_option(chain, SMELT_OPTION_VERTEX_FOR_TESSELLATION) ||
        chain_option(chain, SMELT_OPTION_CAPTURE_OUTPUT_TO_BUFFER))
        return;
    for (uint32_t item = 0; item < section->groups * section->per_group; item++) {
        uint8_t *record = table->resource.buffer->bytes + section_record(section, 0, item) * sizeof(Record);
        Word position[4];
        memcpy(position, record, sizeof position);
        if (chain_option(chain, SMELT_OPTION_FLIP_VERTEX_Y) && position[1].u != UNSET_WORD)
            position[1].f = -position[1].f;
        if (chain_option(chain, SMELT_OPTION_FIXUP_DEPTH_CONVENTION) && position[2].u != UNSET_WORD)
            position[2].f = (position[2].f + position[3].f) / 2;
        memcpy(record, position, sizeof position);
    }
}

void reference_request_feedback(const Chain *chain, const Scene *scene, const SpirvModule **modules) {
    Stage last = chain_last_before_raster(chain);
    if (scene->pipeline->drawing.feedback_counts)
        modules[last] = module_with_requested_feedback(chain->request, modules[last], &scene->pipeline->shaders[last]);
}

const char *reference_draw_chain(const Chain *chain, const Scene *scene) {
    const SpirvModule *modules[STAGE_COUNT] = {0};
    for_each_stage(stage, chain) modules[stage] = wrap_module(chain, stage, scene);
    reference_request_feedback(chain, scene, modules);
    if (!scene->table)
        return reference_draw(chain->request, scene, modules);

    // Metal's side must not see the table among the resources.
    add_stand_ins(chain, scene->table, modules);
    *pipeline_add_resource(scene->pipeline, scene->table->resource.name, RESOURCE_STORAGE) = scene->table->resource;
    bool keeps_emitted = chain_last(chain) == STAGE_GEOMETRY && !scene->pipeline->drawing.feedback_counts;
    if (keeps_emitted)
        emitted_begin(scene);
    const char *failure = reference_draw(chain->request, scene, modules);
    if (keeps_emitted)
        emitted_end(chain, scene);
    scene->pipeline->resource_count--;
    apply_position_options(chain, scene->table);
    return failure;
}

// ---- Evaluated vertices

// Or null, if none is near enough.
static const Record *nearest_vertex(const Record *vertices, size_t count, const Record *wanted) {
    const Record *nearest = NULL;
    float least = same_place;
    for (const Record *vertex = vertices; vertex < vertices + count; vertex++) {
        const Word *a = &vertex->words[WORD_TESS_COORD], *b = &wanted->words[WORD_TESS_COORD];
        float distance = fabsf(a[0].f - b[0].f) + fabsf(a[1].f - b[1].f);
        if (vertex->words[WORD_PATCH].u == wanted->words[WORD_PATCH].u && distance < least) {
            nearest = vertex;
            least = distance;
        }
    }
    return nearest;
}

static Record *copy_vertices(const Section *section, const uint8_t *table) {
    return memcpy(KEEP(Record, section->groups + 1), table + section->first * sizeof(Record),
                  (section->groups + 1) * sizeof(Record));
}

// A vertex that one side lacks is left with another patch there, which is a difference. A table that is full has
// lost some vertices, so nothing follows from their absence.
void reference_match_vertices(const Chain *chain, const Table *table, const uint8_t *metal) {
    if (chain_last(chain) != STAGE_EVALUATION || chain_captures(chain))
        return;
    const Section *section = &table->sections[KEPT_VERTICES];
    uint8_t *vulkan = table->resource.buffer->bytes;
    const Record *ours = copy_vertices(section, metal), *theirs = copy_vertices(section, vulkan);
    size_t our_count = 0, their_count = theirs[section->groups].words[WORD_PRIMITIVE_COUNT].u;
    while (our_count < section->groups && ours[our_count].words[WORD_PATCH].u != UNSET_WORD)
        our_count++;
    bool has_all = their_count <= section->groups;
    their_count = has_all ? their_count : section->groups;

    Record *sorted = KEEP(Record, section->groups);
    for (size_t i = 0; i < section->groups; i++) {
        const Record *match = i < our_count ? nearest_vertex(theirs, their_count, &ours[i]) : NULL;
        for (size_t word = 0; word < RECORD_WORDS; word++)
            sorted[i].words[word].u = match ? match->words[word].u : UNSET_WORD;
        if (!match && i < our_count && has_all)
            sorted[i].words[WORD_PATCH].i = -1;
    }
    for (size_t i = 0, next = our_count; i < their_count && next < section->groups; i++)
        if (!nearest_vertex(ours, our_count, &theirs[i]))
            sorted[next++].words[WORD_PATCH] = theirs[i].words[WORD_PATCH];
    memcpy(vulkan + section->first * sizeof(Record), sorted, section->groups * sizeof(Record));
}
