// Lists what a draw has put out: the pixels of the targets or the records of its table, and what it has stored.
#ifndef SIM_DRAW_TALLY_H
#define SIM_DRAW_TALLY_H

#include "diff/judge.h"
#include "draw/render.h"

void tally_outputs(Judge *judge, const Chain *chain, const Render *drawn);

#endif
