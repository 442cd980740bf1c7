/* An unsized array has no end, so an argument buffer can hold only one, as its last member. For the others:
 *
 *     the caller maps `textures[]` to id 0 and `buffers[]` to id 1000   ->   array<texture2d<float>, 1000> textures
 *     the caller maps neither                                           ->   `textures` is a buffer of its own */
#include "bind/argument_set.h"

/* The distance from `start` to `id`, if that lies ahead and is less than `room`; else `room`. */
static uint32_t room_before(uint32_t id, uint32_t start, uint32_t room) {
    return id != SMELT_NONE && id > start && id - start < room ? id - start : room;
}

/* How many ids there are from `start` up to the next that the caller has chosen; SMELT_NONE if none follows. */
static uint32_t room_at(const Set *set, uint32_t start) {
    uint32_t room = room_before(mapped_buffer(set, SMELT_SIZE_BUFFER_BINDING), start, SMELT_NONE);
    room = room_before(mapped_buffer(set, SMELT_SWIZZLE_BUFFER_BINDING), start, room);
    ir_spend(set->shader, set->resources.count / 16);
    list_for_each (Resource *const, other, &set->resources)
        for (size_t i = 0; i < COUNT_OF(bind_bound_parts); i++)
            room = room_before(bind_requested_id(set->shader, (*other)->views[bind_bound_parts[i]]), start, room);
    return room;
}

/* Room for a single descriptor is a mistake in the ids, and is refused later. */
static void end_at_next_id(const Set *set, Resource *resource) {
    Shader *shader = set->shader;
    uint32_t room = SMELT_NONE;
    for (size_t i = 0; i < COUNT_OF(bind_bound_parts); i++) {
        uint32_t start = bind_requested_id(shader, resource->views[bind_bound_parts[i]]);
        uint32_t own_room = start == SMELT_NONE ? SMELT_NONE : room_at(set, start);
        room = own_room < room ? own_room : room;
    }
    if (room == 1 || room > RESOURCE_MOST_DESCRIPTORS)
        return;
    resource->info.count = room;
    if (!resource->mapping)
        ir_warn(shader, "%s is an unsized array, and the next binding leaves it room for %u descriptors",
                resource_describe(shader, resource), room);
}

static bool is_placed_by_caller(const Set *set, const Resource *resource) {
    return bind_requested_id(set->shader, resource->views[RESOURCE_MAIN]) != SMELT_NONE;
}

/* The one that the caller has placed, or else that with the highest binding, where Vulkan allows a variable count. */
static const Resource *choose_last_member(const Set *set) {
    const Resource *last = NULL;
    list_for_each (Resource *const, resource, &set->resources) {
        if (!resource_is_unsized(*resource))
            continue;
        if (is_placed_by_caller(set, *resource))
            return *resource;
        if (!last || (*resource)->info.binding > last->info.binding)
            last = *resource;
    }
    return last;
}

static void move_others_out(Set *set) {
    Shader *shader = set->shader;
    const Resource *last = choose_last_member(set);
    uint32_t kept = 0;
    list_for_each (Resource *, item, &set->resources) {
        Resource *resource = *item;
        if (!resource_is_unsized(resource) || resource->info.binding == last->info.binding ||
            is_placed_by_caller(set, resource))
            set->resources.items[kept++] = resource;
        else
            ir_warn(shader,
                    "%s is a buffer of its own, as its argument buffer ends in another unsized array; bind it as "
                    "reflection says, or give it a count with --map-binding",
                    resource_describe(shader, resource));
    }
    set->resources.count = kept;
}

void bind_fit_unsized_arrays(Set *set) {
    list_for_each (Resource *, resource, &set->resources)
        if (resource_is_unsized(*resource))
            end_at_next_id(set, *resource);
    /* A host that was written for SPIRV-Cross would not look for another buffer. */
    if (!set->shader->options->place_like_spirv_cross)
        move_others_out(set);
}
