# libcvt. Each array kernel is compiled once for every instruction set and channel width.
ISAS := portable $(if $(findstring x86_64,$(shell $(CC) -dumpmachine 2>/dev/null)),avx2 avx512)
# Short of registers, gcc would otherwise rebuild each vector constant in every turn of a loop.
CONSTANTS_IN_MEMORY = $(if $(findstring clang,$(shell $(CC) --version)),,-mtune-ctrl=^inter_unit_moves_to_vec)
ISA_FLAGS_portable := -DVECTOR_BYTES=16
ISA_FLAGS_avx2     := -DVECTOR_BYTES=32 -mavx2 -mf16c $(CONSTANTS_IN_MEMORY)
ISA_FLAGS_avx512   := -DVECTOR_BYTES=64 -mavx512bw -mavx512vl -mavx512dq -mprefer-vector-width=512

KERNELS       := $(foreach bits,16 32 64,elements.$(bits) ordinary.$(bits)) bytes.16 pairs.16 units.32 cdna4.32 lookup.16 highest.16 blocks.16 blocks.32
MODEL_SOURCES := $(wildcard cmodel/*.c cmodel/block/*.c cmodel/units/*.c) \
                 $(patsubst %,cmodel/array/%.c,dispatch run route tensor steps)
MODEL_OBJECTS := $(MODEL_SOURCES:%.c=$(BUILD)/obj/%.o) \
                 $(foreach isa,$(ISAS),$(KERNELS:%=$(BUILD)/obj/kernels/$(isa)/%.o)) \
                 $(patsubst %,$(BUILD)/obj/kernels/%/half.32.o,$(filter avx%,$(ISAS)))
MODEL_FLAGS   := -Icmodel -O3 -fPIC -fvisibility=hidden -fno-semantic-interposition
SONAME        := libcvt.so.1

$(BUILD)/obj/cmodel/%.o: cmodel/%.c
	@mkdir -p $(@D)
	$(COMPILE) $(MODEL_FLAGS) -c $< -o $@

# The stem is ISA/SOURCE.CHANNEL_BITS.
$(BUILD)/obj/kernels/%.o: cmodel/array/$$(basename $$(notdir $$*)).c
	@mkdir -p $(@D)
	$(COMPILE) $(MODEL_FLAGS) $(ISA_FLAGS_$(*D)) -DISA=$(*D) -DCHANNEL_BITS=$(subst .,,$(suffix $*)) -c $< -o $@

$(BUILD)/lib/libcvt.a: $(MODEL_OBJECTS)
	@mkdir -p $(@D)
	rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/lib/libcvt.so: $(MODEL_OBJECTS)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME) $^ -o $(@D)/$(SONAME)
	ln -sf $(SONAME) $@
