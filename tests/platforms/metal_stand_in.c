// A stand-in for Apple's metal.exe and metallib.exe. The file after -o gets a line for each other argument, and the
// contents of those that are files.
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    if (argc < 3 || strcmp(argv[argc - 2], "-o") != 0)
        return 0;
    FILE *output = fopen(argv[argc - 1], "wb");
    if (!output)
        return 1;
    for (int i = 1; i < argc - 2; i++) {
        fprintf(output, "%s\n", argv[i]);
        FILE *input = fopen(argv[i], "rb");
        if (!input)
            continue;
        for (int byte; (byte = getc(input)) != EOF;)
            putc(byte, output);
        fclose(input);
    }
    fclose(output);
    puts("a note from the stand-in");
    return 0;
}
