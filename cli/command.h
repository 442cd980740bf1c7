// What the command line asks for.
#ifndef SMELT_CLI_COMMAND_H
#define SMELT_CLI_COMMAND_H

#include "bytes.h"
#include "smelt.h"

enum { EXIT_USAGE = 2 };

// The files that one input can give.
typedef enum Product { PRODUCT_MSL, PRODUCT_REFLECTION, PRODUCT_D3D_REFLECTION, PRODUCT_COUNT } Product;

typedef struct Command {
    SmeltOptions *options;
    Strings library_flags; // the arguments that made `options`
    Strings inputs;

    const char *outputs[PRODUCT_COUNT]; // files, or with `out_dir` folders; NULL if not given
    const char *out_dir;
    const char *library; // the output, if it is a .metallib; outputs[PRODUCT_MSL] is then NULL
    const char *depfile;
    const char *root_signature;       // the file that --d3d-root-signature read, or NULL
    const char *d3d_source;           // likewise
    bool preprocesses_root_signature; // so each job reads it again
    unsigned threads;
    unsigned iterations;
    bool reflect; // write SPIRV-Cross's reflection JSON instead of MSL
    bool dump_resources;
    bool no_link;
    bool no_validate;
    bool no_bounds_checks;
    bool all_entry_points;
    bool name_after_file;

    Strings ray_groups;
    Strings local_root_signatures; // the shaders and the file of each
    unsigned ray_depth, callable_depth;

    const char *front_end;
    Strings front_end_flags;
    Strings metal_flags;
    Strings shifts;              // class, amount and space of each --d3d-shift
    Strings entry_point_renames; // old name, new name and stage of each
    Strings variable_renames;    // direction, location and name of each

    const char *help; // the topic asked for; "" for the short help
    bool version;
} Command;

// Reports what is wrong and returns false if the arguments make no sense.
bool command_parse(Command *command, int count, const char *const *arguments);
void command_free(Command *command);

// The file that holds a product for the library as a whole, or NULL. The library itself takes the place of the MSL.
const char *library_output(const Command *command, Product product);

// The command's own flags and then the library's; NULL past the last.
const SmeltFlag *command_flag_at(size_t index);

// Reports that several inputs have only one output, and returns false.
bool refuse_several_inputs(const Command *command);

// Prints a usage error, and returns false.
bool usage_error(const char *format, ...) CLI_PRINTF(1);

#endif
