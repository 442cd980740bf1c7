#include "base/random.h"

#include <math.h>

// SplitMix64.
uint64_t random_next(Random *random) {
    uint64_t bits = random->state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

double random_between(Random *random, double low, double high) {
    return low + (high - low) * ldexp((double)(random_next(random) >> 11), -53);
}
