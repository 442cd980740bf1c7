// What the public handle of a compilation holds.
#ifndef API_RESULT_H
#define API_RESULT_H

#include "api/json.h"
#include "ir/shader.h"

struct SmeltResult {
    Shader shader;                          // its arena holds this struct too
    const char *msl;                        // null until the last pass has run
    const char *reflection_json, *d3d_json; // built on first use
};

// Each adds its keys to the top-level object of the reflection JSON.
void reflect_bindings(Json *json, SmeltResult *result);
void reflect_stage(Json *json, SmeltResult *result);
void reflect_rays(Json *json, SmeltResult *result);
void reflect_geometry(Json *json, SmeltResult *result);

// Returns the JSON text in `cache`, first filling that by `write` if need be; NULL after a failure.
const char *result_json(SmeltResult *result, const char **cache, void (*write)(Json *json, SmeltResult *result),
                        SmeltError *error);

#endif
