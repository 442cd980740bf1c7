/* The helper functions in support/, embedded by the build. The identifier smelt_NAME is defined in support/NAME.metal.
 */
#ifndef MSL_SUPPORT_H
#define MSL_SUPPORT_H

#include <stddef.h>

typedef struct MslSupportFile {
    /* Its name, the names of the helpers that it calls, an empty name, and its text; each ends with a zero. One string
     * needs one relocation. */
    const char *strings;
} MslSupportFile;

extern const MslSupportFile msl_support_files[]; /* sorted by name */
extern const size_t msl_support_file_count;

#endif
