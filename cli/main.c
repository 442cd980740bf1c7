// The smelt command. It uses libsmelt only through the public headers.
#include "batch.h"
#include "help.h"
#include "system.h"

#include <stdlib.h>

static int run(const Command *command) {
    if (!command->help && !command->version)
        return run_batch(command);
    if (command->version)
        printf("smelt %s\n", smelt_version());
    else if (!print_help(command->help))
        return EXIT_USAGE;
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    system_prepare();
    Command command;
    int status = command_parse(&command, argc - 1, (const char *const *)argv + 1) ? run(&command) : EXIT_USAGE;
    command_free(&command);
    return status;
}
