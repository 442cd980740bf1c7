// Made-up rays start near the origin and go anywhere. Large triangles and boxes surround it, so that a good share of
// the rays hits each kind, and some hit nothing.
#include "rays/invent.h"

#include "base/keep.h"
#include "pipeline/structure.h"

enum { GEOMETRIES = 2, PRIMITIVES = 3 };

// Between -reach and reach. These are no round numbers, so that no ray meets an edge exactly.
static float within_reach(Random *random, double reach) {
    return (float)random_between(random, -reach, reach);
}

static Corner corner_near(Random *random, Corner centre, double reach) {
    centre.x += within_reach(random, reach);
    centre.y += within_reach(random, reach);
    centre.z += within_reach(random, reach);
    return centre;
}

static Geometry invent_geometry(Random *random, bool has_boxes, bool opaque) {
    Geometry geometry = {has_boxes, opaque, KEEP(Corner, 3 * PRIMITIVES), PRIMITIVES};
    for (Corner *next = geometry.corners; next < geometry.corners + (has_boxes ? 2 : 3) * PRIMITIVES;) {
        Corner centre = corner_near(random, (Corner){0}, 2.5);
        if (has_boxes) {
            *next++ = corner_near(random, (Corner){centre.x - 0.75f, centre.y - 0.75f, centre.z - 0.75f}, 0.5);
            *next++ = corner_near(random, (Corner){centre.x + 0.75f, centre.y + 0.75f, centre.z + 0.75f}, 0.5);
        } else {
            for (int i = 0; i < 3; i++)
                *next++ = corner_near(random, centre, 3);
        }
    }
    return geometry;
}

// Only its first geometry is opaque.
static const Model *invent_model(Random *random, bool has_boxes, size_t geometry_count) {
    Model *model = KEEP(Model, 1);
    *model = (Model){"", KEEP(Geometry, geometry_count), geometry_count};
    for (size_t i = 0; i < geometry_count; i++)
        model->geometries[i] = invent_geometry(random, has_boxes, i == 0);
    return model;
}

// An intersection shader may report hits anywhere, but one outside its box counts or not as the driver likes. So these
// boxes hold the whole scene, and there are few of them, as they would all report the same hits.
static const Model *invent_wide_boxes(Random *random) {
    const float reach = 1000;
    size_t geometry_count = 1 + (random_next(random) % 4 == 0);
    Model *model = KEEP(Model, 1);
    *model = (Model){"", KEEP(Geometry, geometry_count), geometry_count};
    for (size_t g = 0; g < geometry_count; g++) {
        uint32_t count = 1 + (uint32_t)(random_next(random) % PRIMITIVES);
        model->geometries[g] = (Geometry){true, random_next(random) % 2, KEEP(Corner, 2 * (size_t)count), count};
        for (uint32_t i = 0; i < 2 * count; i++)
            model->geometries[g].corners[i] = i % 2 ? (Corner){reach, reach, reach} : (Corner){-reach, -reach, -reach};
    }
    return model;
}

bool traced_instance_has_boxes(const Tracing *tracing, uint32_t instance) {
    for (size_t i = 0; instance % 2 && i < tracing->group_count; i++)
        if (tracing->groups[i].shaders[RAY_INTERSECTION] != ABSENT)
            return true;
    return false;
}

static void fit_to_tables(Instance *instance, const Tracing *tracing, uint32_t number, Random *random) {
    bool has_boxes = traced_instance_has_boxes(tracing, number);
    instance->model = has_boxes ? invent_wide_boxes(random) : invent_model(random, false, TRACED_GEOMETRIES);
    instance->table_offset = number * RECORDS_PER_INSTANCE;
    for (int row = 0; row < 3; row++)
        instance->transform[row][3] += within_reach(random, has_boxes ? 2 : 1);
    // Some are out of sight, so that more rays miss. A mask of zero would make lavapipe lose other instances.
    if (random_next(random) % 4 == 0)
        instance->transform[0][3] += 1e6f;
}

static Structure invent_structure(const Tracing *tracing, Random *random) {
    static const struct {
        bool has_boxes;
        uint32_t mask, flags;
    } kinds[INVENTED_INSTANCES] = {
        {false, 0xff, 0},
        {true, 0xff, 0},
        {false, 0x55, INSTANCE_FLIPS_FACING},
        {false, 0xaa, INSTANCE_NEVER_CULLED | INSTANCE_OPAQUE},
        {false, 0xf3, INSTANCE_NOT_OPAQUE},
    };
    Structure structure = {KEEP(Instance, COUNT_OF(kinds)), COUNT_OF(kinds)};
    for (size_t i = 0; i < structure.instance_count; i++) {
        Instance *instance = &structure.instances[i];
        *instance = (Instance){.model = invent_model(random, kinds[i].has_boxes, GEOMETRIES),
                               .mask = kinds[i].mask,
                               .flags = kinds[i].flags,
                               .table_offset = (uint32_t)(i + 1) * RECORDS_PER_INSTANCE};
        instance->id = (uint32_t)(structure.instance_count + random_next(random) % 8);
        for (int row = 0; row < 3; row++)
            for (int column = 0; column < 4; column++)
                instance->transform[row][column] = (float)(row == column) + within_reach(random, 0.25);
        if (tracing->shader_count)
            fit_to_tables(instance, tracing, (uint32_t)i, random);
    }
    return structure;
}

Buffer *invent_structures(Pipeline *pipeline, const char *name, uint32_t count, Random *random) {
    Structure *structures = KEEP(Structure, count);
    for (uint32_t i = 0; i < count; i++)
        structures[i] = invent_structure(&pipeline->tracing, random);
    return pipeline_add_structures(pipeline, name, structures, count);
}
