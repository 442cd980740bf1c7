// What a made-up scene gains where the shaders assemble primitives: for a geometry shader, or for transform feedback.
#ifndef SIM_STREAMS_INVENT_H
#define SIM_STREAMS_INVENT_H

#include "draw/scene.h"

// How many kinds of draw there are for the chain: mainly the topologies that fit it.
unsigned streams_variant_count(const Chain *chain);
// Sets the topology of the recipe's variant, and a number of vertices to suit it.
void streams_choose_topology(const Chain *chain, Drawing *drawing, const Recipe *recipe);

// Adds viewports, feedback buffers and formats of attributes to a scene that has its vertices and targets.
void streams_invent(const Chain *chain, Pipeline *pipeline, const Recipe *recipe, Random *random);

#endif
