/* Puts a function's body in the place of a call, for the few calls that Metal's types cannot express. */
#ifndef RESOURCE_INLINE_H
#define RESOURCE_INLINE_H

#include "ir/build.h"

/* The body follows the call, which is removed: a walk that stands at the call goes on through the body. */
void resource_inline_call(Shader *shader, IrInst *call);

#endif
