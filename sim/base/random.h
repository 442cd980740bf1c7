// Numbers that look random, and are the same everywhere for the same seed.
#ifndef SIM_BASE_RANDOM_H
#define SIM_BASE_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

uint64_t random_next(Random *random);
double random_between(Random *random, double low, double high);

#endif
