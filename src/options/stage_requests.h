// What the caller has asked of stage inputs and outputs. Zeroed, it asks nothing.
#ifndef SMELT_OPTIONS_STAGE_REQUESTS_H
#define SMELT_OPTIONS_STAGE_REQUESTS_H

#include "base/list.h"
#include "smelt_geometry.h"
#include "smelt_stage.h"

enum { STAGE_COLOR_COUNT = 8 };

typedef LIST(SmeltStageRequest) StageRequestList;

// Where the stage before has put a location, or else a built-in, in a record that lies in a buffer.
typedef struct StageOffset {
    uint32_t location, builtin;
    uint32_t offset;
} StageOffset;

// The modes of tessellation that either of its two shaders may declare.
typedef struct StagePatchModes {
    SmeltSpacing spacing;
    SmeltWinding winding;
    bool has_isolines, has_points;
} StagePatchModes;

typedef struct StageRequests {
    StageRequestList inputs, outputs, masks;
    uint8_t color_components[STAGE_COLOR_COUNT]; // 0 where none is given
    LIST(SmeltFeedbackRequest) feedback;

    // Only smelt_link_stages sets these. Its requests are exact, so they may join varyings and take arrays apart.
    bool is_linked;
    LIST(StageOffset) input_offsets;
    StagePatchModes patch_modes; // of the control shader
} StageRequests;

bool options_add_input_offset(SmeltOptions *options, StageOffset offset, SmeltError *error);

#endif
