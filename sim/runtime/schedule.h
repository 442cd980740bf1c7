// The order in which lanes, threadgroups, vertices, quads and the candidates of a ray take their turns.
#ifndef SIM_RUNTIME_SCHEDULE_H
#define SIM_RUNTIME_SCHEDULE_H

#include <stdint.h>

// Each number from SCHEDULE_SHUFFLED on is another random order.
typedef uint64_t Schedule;
enum { SCHEDULE_FORWARD, SCHEDULE_BACKWARD, SCHEDULE_SHUFFLED };

// Which of `count` items has this turn.
uint64_t schedule_item(Schedule schedule, uint64_t turn, uint64_t count);

// The schedule for one of many occasions, such as the rounds of a threadgroup. Only a shuffled one changes.
Schedule schedule_for(Schedule schedule, uint64_t occasion);

#endif
