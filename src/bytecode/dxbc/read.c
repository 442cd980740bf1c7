#include "bytecode/readers.h"

void dxbc_read(DxWriter *w, const DxBytes *container, const DxBytes *program) {
    (void)container, (void)program;
    dx_unsupported(w, "smelt does not read DXBC yet; compile the HLSL with `dxc -spirv`");
}
