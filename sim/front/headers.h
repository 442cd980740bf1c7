// The headers that a shader may include with <...>.
#ifndef SIM_FRONT_HEADERS_H
#define SIM_FRONT_HEADERS_H

#include "front/embedded.h"

// The last has no name. Most are empty, because the precompiled library already holds what they declare.
extern const EmbeddedFile standard_headers[];

#endif
