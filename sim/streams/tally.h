// Lists what transform feedback has put out. The SPIR-V says which value lies where.
#ifndef SIM_STREAMS_TALLY_H
#define SIM_STREAMS_TALLY_H

#include "diff/judge.h"
#include "draw/render.h"

void streams_tally(Judge *judge, const Chain *chain, const Render *drawn);

#endif
