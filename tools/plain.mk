# Builds the library and the command without CMake, which Xcode does not have. Run it from the repository's root:
#
#   make -f tools/plain.mk OUT=build/plain [CC=...] [CFLAGS=...] [LDFLAGS=...]
#
# This is for trying smelt. Unlike CMake's, this libsmelt.a leaves its internal names without a prefix.

OUT ?= build/plain
CFLAGS ?= -O1

support := $(wildcard src/msl/support/*.metal)
library := $(patsubst %.c,$(OUT)/%.o,$(shell find src -name '*.c')) $(OUT)/support_files.o
command := $(patsubst %.c,$(OUT)/%.o,$(filter-out cli/system_windows.c,$(wildcard cli/*.c compat/*.c)))

compile = $(CC) -std=c11 -Iinclude $(flags) $(CFLAGS) -MMD -MP -c $< -o $@
$(library): flags = -Isrc
$(command): flags = -Icompat/include/spirv_cross -D_XOPEN_SOURCE=700 -D_DARWIN_C_SOURCE

all: $(OUT)/smelt $(OUT)/libsmelt.a

$(OUT)/smelt: $(command) $(library)
	$(CC) $(LDFLAGS) -pthread $^ -o $@

$(OUT)/libsmelt.a: $(library)
	rm -f $@
	$(AR) qcs $@ $^

$(OUT)/%.o: %.c
	echo "Compiling $<"
	mkdir -p $(@D)
	$(compile)

$(OUT)/support_files.o: $(OUT)/support_files.c
	$(compile)

$(OUT)/support_files.c: tools/embed_support_files.py $(support)
	mkdir -p $(@D)
	python3 $< $@ $(support)

.SILENT:
.PHONY: all
-include $(library:.o=.d) $(command:.o=.d)
