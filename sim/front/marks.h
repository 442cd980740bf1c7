// Makes running code tell the simulator where it is.
#ifndef SIM_FRONT_MARKS_H
#define SIM_FRONT_MARKS_H

#include "front/source.h"

// Numbers the sites from `first_site` on. Returns how many there are, and their lines.
size_t marks_add(MslSource *source, unsigned first_site, unsigned **lines);

#endif
