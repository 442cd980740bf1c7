#include "runtime/sites.h"

#include "base/keep.h"
#include "runtime/hooks.h"

#include <inttypes.h>
#include <string.h>

static SitePlace *places;
static size_t place_count;

Site site_add(SitePlace place) {
    *KEEP_PUSH(places, place_count) = place;
    return (Site)place_count;
}

Site site_end(void) {
    return (Site)place_count + 1;
}

SitePlace site_place(Site site) {
    return places[site - 1];
}

const char *site_quote(Site site) {
    SitePlace place = site_place(site);
    const char *text = place.text;
    for (unsigned line = 1; line < place.line && strchr(text, '\n'); line++)
        text = strchr(text, '\n') + 1;
    return keep_format("%5u | %.*s", place.line, (int)strcspn(text, "\r\n"), text);
}

Reach *reach_create(void) {
    Reach *reach = KEEP(Reach, 1);
    reach->sites = KEEP(bool, site_end());
    return reach;
}

bool reach_is_new(const Reach *known, const Reach *more) {
    for (Site site = 1; site < site_end(); site++)
        if (more->sites[site] && !known->sites[site])
            return true;
    for (size_t step = 0; step < REACH_STEPS; step++)
        if (more->steps[step] && !known->steps[step])
            return true;
    return false;
}

void reach_add_common(Reach *known, const Reach *a, const Reach *b) {
    for (Site site = 1; site < site_end(); site++)
        known->sites[site] |= a->sites[site] && b->sites[site];
    for (size_t step = 0; step < REACH_STEPS; step++)
        known->steps[step] |= b->steps[step];
}

void reach_add(Reach *known, const Reach *more) {
    reach_add_common(known, more, more);
}

void thread_reach(Site site) {
    Reach *reached = running_machine->reached;
    // What a helper lane computes is never seen.
    if (reached && !running_lane->helper) {
        reached->sites[site] = true;
        reached->steps[(running_thread->site * 0x9e37u + site) % REACH_STEPS] = true;
    }
    running_machine->statements++;
    running_thread->site = site;
}

// No lane is running while the initializers of program-scope constants do.
HOOK(bool, hook_reach, "smelt_sim_reach", Site site) {
    if (running_lane && site)
        thread_reach(site);
    return true;
}

HOOK(Site, hook_enter_function, "smelt_sim_enter_function", void) {
    if (!running_lane)
        return 0;
    uint64_t limit = running_machine->max_iterations + running_machine->spare_calls;
    if (++running_machine->calls > limit + running_machine->threads)
        lane_fault(FAULT_LIMIT, "the shader does not end within %" PRIu64 " calls (--max-iterations)", limit);
    return running_thread->site;
}

HOOK(void, hook_leave_function, "smelt_sim_leave_function", const Site *caller) {
    if (!running_lane)
        return;
    thread_reach(running_thread->site); // a step of its own, for a function that ends with an `if`
    running_thread->site = *caller;
}
