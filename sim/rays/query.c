// Runs intersection queries. There is no hierarchy: each step tests every primitive, and takes the next hit.
//
// No API promises an order, so two schedules take the extremes. Forwards, opaque triangles come first and near hits
// before far ones, which shows the shader the fewest candidates. Backwards it sees the most. A shuffle lies between.
#include "metal/ray_abi.h"
#include "pipeline/structure.h"
#include "runtime/hooks.h"
#include "runtime/races.h"

#include <fenv.h>
#include <math.h>

typedef struct SimRayQuery Query;
typedef struct SimRayHit Hit;
typedef struct SimRayTurn Turn;

typedef struct {
    double at[3];
} Vector;

static Vector vector_of(Corner corner) {
    return (Vector){{corner.x, corner.y, corner.z}};
}

static Vector minus(Vector a, Vector b) {
    return (Vector){{a.at[0] - b.at[0], a.at[1] - b.at[1], a.at[2] - b.at[2]}};
}

static double dot(Vector a, Vector b) {
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static Vector cross(Vector a, Vector b) {
    return (Vector){{a.at[1] * b.at[2] - a.at[2] * b.at[1], a.at[2] * b.at[0] - a.at[0] * b.at[2],
                     a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

static Vector widened(const float at[3]) {
    return (Vector){{at[0], at[1], at[2]}};
}

// What all hits in an instance share: its numbers, its transforms, and the ray in its space.
static Hit enter_instance(const Query *query, const Instance *instance, uint32_t number) {
    Hit hit = {.instance = number, .user_instance = instance->id};
    Vector columns[4];
    for (int column = 0; column < 4; column++)
        for (int row = 0; row < 3; row++)
            columns[column].at[row] = hit.to_world[column][row] = instance->transform[row][column];
    double determinant = dot(columns[0], cross(columns[1], columns[2]));
    for (int row = 0; row < 3; row++) {
        Vector inverse = cross(columns[(row + 1) % 3], columns[(row + 2) % 3]);
        for (int column = 0; column < 3; column++)
            hit.to_object[column][row] = (float)(inverse.at[column] / determinant);
        hit.to_object[3][row] = (float)(-dot(inverse, columns[3]) / determinant);
        hit.origin[row] = (float)(dot(inverse, minus(widened(query->origin), columns[3])) / determinant);
        hit.direction[row] = (float)(dot(inverse, widened(query->direction)) / determinant);
    }
    return hit;
}

static bool hits_triangle(const Query *query, const Instance *instance, const Corner corners[3], Hit *hit) {
    Vector first = vector_of(corners[0]), direction = widened(hit->direction);
    Vector edge1 = minus(vector_of(corners[1]), first), edge2 = minus(vector_of(corners[2]), first);
    Vector normal = cross(edge1, edge2), offset = minus(widened(hit->origin), first);
    double approach = -dot(direction, normal);
    double u = dot(edge2, cross(offset, direction)) / approach, v = dot(edge1, cross(direction, offset)) / approach;
    hit->type = SIM_HIT_TRIANGLE;
    hit->data = (uintptr_t)corners;
    hit->distance = (float)(dot(offset, normal) / approach);
    hit->barycentrics[0] = (float)u;
    hit->barycentrics[1] = (float)v;
    hit->front_facing = (approach > 0) != (instance->flags & INSTANCE_FLIPS_FACING || query->settings.counterclockwise);
    bool is_culled = !(instance->flags & INSTANCE_NEVER_CULLED) &&
                     query->settings.culled_face == (hit->front_facing ? SIM_FRONT : SIM_BACK);
    return u >= 0 && v >= 0 && u + v <= 1 && !is_culled && hit->distance > query->min_distance &&
           hit->distance < query->committed.distance;
}

// The distance is where the ray enters.
static bool hits_box(const Query *query, const Corner corners[2], Hit *hit) {
    double enters = query->min_distance, leaves = query->committed.distance;
    for (int axis = 0; axis < 3; axis++) {
        double low = vector_of(corners[0]).at[axis] - hit->origin[axis];
        double high = vector_of(corners[1]).at[axis] - hit->origin[axis];
        double step = hit->direction[axis];
        if (!(low <= high) || isnan(step) || (step == 0 && (low > 0 || high < 0)))
            return false;
        if (step != 0) {
            enters = fmax(enters, (step > 0 ? low : high) / step);
            leaves = fmin(leaves, (step > 0 ? high : low) / step);
        }
    }
    hit->type = SIM_HIT_BOX;
    hit->data = 0;
    hit->distance = (float)enters;
    return enters <= leaves;
}

// The ray's settings override the instance's flags, and those the geometry's.
static bool is_opaque(const Query *query, const Instance *instance, const Geometry *geometry) {
    if (query->settings.forced_opacity)
        return query->settings.forced_opacity == SIM_OPAQUE;
    if (instance->flags & (INSTANCE_OPAQUE | INSTANCE_NOT_OPAQUE))
        return instance->flags & INSTANCE_OPAQUE;
    return geometry->opaque;
}

typedef struct {
    const Query *query;
    uint64_t number; // of the current primitive, in the whole structure
    uint64_t hit_count;
    Hit best;
    Turn best_turn;
} Search;

static bool precedes(Turn a, Turn b) {
    if (a.round != b.round)
        return a.round < b.round;
    return a.distance != b.distance ? a.distance < b.distance : a.number < b.number;
}

// An opaque triangle is committed without asking the shader.
static bool commits_itself(const Hit *hit) {
    return hit->type == SIM_HIT_TRIANGLE && hit->opaque;
}

static Turn turn_of(const Hit *hit, uint64_t number) {
    Schedule schedule = running_machine->schedule;
    if (schedule >= SCHEDULE_SHUFFLED)
        return (Turn){1, 0, schedule_for(schedule, number)};
    bool backwards = schedule == SCHEDULE_BACKWARD || running_machine->far_hits_first;
    return (Turn){commits_itself(hit) != backwards ? 1 : 2, backwards ? -hit->distance : hit->distance, number};
}

static void consider(Search *search, const Hit *hit) {
    Turn turn = turn_of(hit, search->number);
    search->hit_count++;
    if (precedes(search->query->last, turn) && (!search->best_turn.round || precedes(turn, search->best_turn))) {
        search->best = *hit;
        search->best_turn = turn;
    }
}

static void search_instance(Search *search, const Instance *instance, Hit hit) {
    const Query *query = search->query;
    for (hit.geometry = 0; hit.geometry < instance->model->geometry_count; hit.geometry++) {
        const Geometry *geometry = &instance->model->geometries[hit.geometry];
        hit.opaque = is_opaque(query, instance, geometry);
        if (query->settings.culled_types & (geometry->has_boxes ? SIM_HIT_BOX : SIM_HIT_TRIANGLE) ||
            query->settings.culled_opacity == (hit.opaque ? SIM_OPAQUE : SIM_NOT_OPAQUE))
            continue;
        for (hit.primitive = 0; hit.primitive < geometry->count; hit.primitive++) {
            search->number++;
            if (geometry->has_boxes
                    ? hits_box(query, &geometry->corners[2 * (size_t)hit.primitive], &hit)
                    : hits_triangle(query, instance, &geometry->corners[3 * (size_t)hit.primitive], &hit))
                consider(search, &hit);
        }
    }
}

static void find_candidate(Query *query, const Structure *structure) {
    Search search = {.query = query};
    for (uint32_t i = 0; i < structure->instance_count; i++)
        if (structure->instances[i].mask & query->mask)
            search_instance(&search, &structure->instances[i], enter_instance(query, &structure->instances[i], i));
    if (search.hit_count > 1)
        running_thread->taint |= TAINT_ORDER;
    query->candidate = search.best;
    query->last = search.best_turn;
    query->finished = !search.best_turn.round;
}

static void commit(Query *query, float distance) {
    query->committed = query->candidate;
    query->committed.distance = distance;
    query->finished |= query->settings.accepts_any;
}

HOOK(bool, hook_ray_next, "smelt_sim_ray_next", Query *query) {
    const Structure *structure = structure_of_handle(query->structure);
    if (!structure)
        lane_fault(FAULT_UNBOUND, "nothing is bound to the acceleration structure of this query");
    running_machine->has_cast_rays = true;
    // A ray in a triangle's plane divides by zero here, which is no concern of the shader's.
    fenv_t environment;
    feholdexcept(&environment);
    bool is_offered = false;
    while (!query->finished && !is_offered) {
        find_candidate(query, structure);
        if (commits_itself(&query->candidate))
            commit(query, query->candidate.distance);
        else
            is_offered = !query->finished;
    }
    fesetenv(&environment);
    if (!is_offered)
        query->candidate.type = SIM_HIT_NONE;
    return is_offered;
}

HOOK(void, hook_ray_commit, "smelt_sim_ray_commit", Query *query, unsigned type, float distance) {
    if (query->candidate.type != type)
        lane_doubt("the candidate that is committed is of another type, or there is none");
    else if (distance >= query->min_distance && distance <= query->committed.distance)
        commit(query, distance);
    else if (type == SIM_HIT_BOX)
        lane_doubt("the distance that is committed lies outside what is left of the ray");
}

HOOK(void, hook_ray_read, "smelt_sim_ray_read", const Hit *hit, unsigned types) {
    if (!(hit->type & types))
        lane_doubt("the query has no intersection of the type that has this value");
}
