#include "runtime/schedule.h"

#include "base/random.h"

static uint64_t common_divisor(uint64_t a, uint64_t b) {
    return b ? common_divisor(b, a % b) : a;
}

// A shuffle starts anywhere, and takes steps that visit each item once.
uint64_t schedule_item(Schedule schedule, uint64_t turn, uint64_t count) {
    if (schedule < SCHEDULE_SHUFFLED)
        return schedule == SCHEDULE_BACKWARD ? count - 1 - turn : turn;
    Random random = {schedule};
    uint64_t start = random_next(&random) % count, step = random_next(&random) % count;
    while (common_divisor(step, count) != 1)
        step++;
    return (start + turn * step) % count;
}

Schedule schedule_for(Schedule schedule, uint64_t occasion) {
    if (schedule < SCHEDULE_SHUFFLED)
        return schedule;
    return random_next(&(Random){random_next(&(Random){schedule}) + occasion}) | SCHEDULE_SHUFFLED;
}
