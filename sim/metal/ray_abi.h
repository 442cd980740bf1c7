// The state of an intersection query. Both Metal's library and the simulator's C include this file.
#pragma once

// These follow the order of Metal's enumerations.
enum { SIM_HIT_NONE, SIM_HIT_TRIANGLE, SIM_HIT_BOX };
enum { SIM_FRONT = 1, SIM_BACK };
enum { SIM_OPAQUE = 1, SIM_NOT_OPAQUE };

struct SimRaySettings {
    unsigned counterclockwise;
    unsigned culled_types; // SIM_HIT_TRIANGLE and SIM_HIT_BOX, as bits
    unsigned culled_face, culled_opacity, forced_opacity;
    unsigned assumed_types, assumes_identity, accepts_any;
};

struct SimRayHit {
    unsigned type, instance, user_instance, geometry, primitive, front_facing, opaque;
    float distance, barycentrics[2];
    float origin[3], direction[3];         // in the instance's space
    float to_world[4][3], to_object[4][3]; // by columns
    unsigned long data; // the address of a triangle's primitive data, which is its corners
};

// The place of a hit in the order of a search: by round, then by distance, then by the number of its primitive.
struct SimRayTurn {
    unsigned round; // from 1 on
    float distance;
    unsigned long number;
};

struct SimRayQuery {
    unsigned long structure;
    float origin[3], direction[3], min_distance;
    unsigned mask;
    struct SimRaySettings settings;
    unsigned finished;
    struct SimRayTurn last; // of the latest candidate
    struct SimRayHit candidate, committed;
};
