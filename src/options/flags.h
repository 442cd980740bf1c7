// Command-line flags: what the parser in flags.c and the handlers of the flags share.
#ifndef SMELT_OPTIONS_FLAGS_H
#define SMELT_OPTIONS_FLAGS_H

#include "smelt.h"

#define FLAG_TOPIC_TARGET "Entry point and target"
#define FLAG_TOPIC_CODE "Generated code"
#define FLAG_TOPIC_BINDING "Binding"
#define FLAG_TOPIC_TEXTURE "Textures"
#define FLAG_TOPIC_STAGE "Stage inputs and outputs"
#define FLAG_TOPIC_TESSELLATION "Tessellation"
#define FLAG_TOPIC_GEOMETRY "Geometry shaders and transform feedback"
#define FLAG_TOPIC_AUXILIARY "Auxiliary buffers"
#define FLAG_TOPIC_D3D "D3D12 conventions"
#define FLAG_TOPIC_WORKAROUND "Workarounds for Metal's bugs"

enum { FLAG_MOST_VALUES = 8 };

// One use of a flag. It has a value for each word of the flag's `arguments`.
typedef struct FlagCall {
    SmeltOptions *options;
    const SmeltFlag *flag;
    const char *values[FLAG_MOST_VALUES];
    SmeltError *error;
    bool failed;
} FlagCall;

// A flag that is more than a row of table.h. The handler returns false after it has set the call's error.
typedef struct RequestFlag {
    SmeltFlag about;
    bool (*apply)(FlagCall *call);
} RequestFlag;

#define FLAG_REQUEST(TOPIC, name, arguments, apply, help) \
    {{name, arguments, FLAG_TOPIC_##TOPIC, help, NULL, NULL}, apply}

// Each table ends with a row that has no handler.
extern const RequestFlag flag_general_requests[];
extern const RequestFlag flag_binding_requests[];
extern const RequestFlag flag_stage_requests[];

// One key of a value that is written as KEY=VALUE,KEY=VALUE.
typedef struct FlagSetting {
    const char *key;
    const char *choices; // as in "nearest|linear"; NULL for a number
    uint32_t *value;
} FlagSetting;

// These read value `index`. If it is wrong they fail the call and return 0, so read all values and then test `failed`.
// Decimal, or hexadecimal after 0x.
uint32_t flag_number(FlagCall *call, int index);
// The value's position among the alternatives that its word of `arguments` lists, as in "none|linear|root".
uint32_t flag_choice(FlagCall *call, int index);
void flag_settings(FlagCall *call, int index, const FlagSetting *settings, size_t count);
// Fails the call because of that value, and returns false.
bool flag_reject(FlagCall *call, int index);

#endif
