// Places in the MSL. Checked code announces each one as it gets there, which gives faults their lines and tells what
// ran.
#ifndef SIM_RUNTIME_SITES_H
#define SIM_RUNTIME_SITES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A statement, a loop's condition, or the first arm of a `?:`. Sites of all programs are numbered together, from 1.
typedef uint32_t Site;

typedef struct {
    const char *path, *text; // of the MSL
    unsigned line;
} SitePlace;

Site site_add(SitePlace place);
// The number that the next site will get.
Site site_end(void);
SitePlace site_place(Site site);
// The site's line under its number, as diagnostics show it.
const char *site_quote(Site site);

// What some runs have reached: sites, and steps from one site to the next. A step tells an `if` that was skipped from
// one that was taken. Steps are hashed, so two may pass for one.
enum { REACH_STEPS = 1 << 14 };
typedef struct {
    bool *sites;
    bool steps[REACH_STEPS];
} Reach;

// For the sites that exist now.
Reach *reach_create(void);
// Whether `more` has something that `known` lacks.
bool reach_is_new(const Reach *known, const Reach *more);
void reach_add(Reach *known, const Reach *more);
// Adds the sites that `a` and `b` both have, and the steps of `b`.
void reach_add_common(Reach *known, const Reach *a, const Reach *b);

#endif
