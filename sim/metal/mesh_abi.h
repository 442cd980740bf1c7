// The arrays of a mesh. Both Metal's library and the simulator's C include this file.
#pragma once

enum { SIM_MESH_VERTICES, SIM_MESH_PRIMITIVES, SIM_MESH_INDICES, SIM_MESH_ARRAYS };
