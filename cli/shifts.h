// The front end's flags that add a number to the registers of a class, to make their Vulkan bindings.
#ifndef SMELT_CLI_SHIFTS_H
#define SMELT_CLI_SHIFTS_H

#include "front_end_flags.h"

// Whether a class has one shift for all spaces and another for one of them. Passing those on takes the source's text.
bool has_mixed_shifts(const Command *command);

void add_shifts(Strings *arguments, FrontEnd front_end, const SourceRequest *request);

#endif
