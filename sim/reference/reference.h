// Draws a scene on the Vulkan driver. Nothing here looks at smelt's MSL or reflection.
#ifndef SIM_REFERENCE_REFERENCE_H
#define SIM_REFERENCE_REFERENCE_H

#include "draw/scene.h"

// Eight, unless the request says otherwise. With four lanes, lavapipe samples wrongly in every other quad.
uint32_t reference_simd_width(const Request *request);

// Draws with the modules as they are. They go by Stage; without a fragment module nothing is rasterised.
// Returns null, or why the driver could not draw.
const char *reference_draw(const Request *request, const Scene *scene, const SpirvModule *const *modules);

// Gives the modules the transform feedback that the command line asks for.
void reference_request_feedback(const Chain *chain, const Scene *scene, const SpirvModule **modules);

// Draws a chain for a comparison, with stand-ins for the stages that it lacks. Returns likewise.
const char *reference_draw_chain(const Chain *chain, const Scene *scene);

// A tessellator puts out its vertices in any order. This sorts those that Vulkan has just put in the table like those
// of Metal's.
void reference_match_vertices(const Chain *chain, const Table *table, const uint8_t *metal);

#endif
