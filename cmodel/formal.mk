# The C model as Verilog. The translator runs here, so an installed cvtsim needs no LLVM.
# The clang that writes the IR must be of the same LLVM as the library that reads it.
HOST_CC     ?= cc
LLVM_CONFIG ?= llvm-config
LLVM_CLANG  ?= $(shell $(LLVM_CONFIG) --bindir)/clang
TRANSLATOR  := $(BUILD)/tools/translate
DESCRIBER   := $(BUILD)/tools/describe
ENTRIES     := $(BUILD)/obj/entries
# All but the packs, which need the array kernels.
MODEL_FILES := $(filter-out cmodel/pack.c,$(wildcard cmodel/*.[ch] cmodel/units/*.[ch]))

# Each unit and kind of block has a file of its own, so that no proof reads more than it needs.
SCALINGS    := mx nvfp4
MODEL_INIS  := $(patsubst cmodel/formal/%,$(SHARE)/model/%,$(wildcard cmodel/formal/*.ini))

all: $(patsubst %,$(SHARE)/model/cvt_%.v,model $(addprefix model_,$(SCALINGS) $(UNITS))) $(MODEL_INIS) $(UNITS:%=$(SHARE)/model/%.ini)

$(TRANSLATOR): cmodel/formal/translate.c
	@mkdir -p $(@D)
	$(HOST_CC) -std=c11 $(WARNINGS) -O1 $< -isystem $$($(LLVM_CONFIG) --includedir) \
	    $$($(LLVM_CONFIG) --ldflags --libs) -Wl,-rpath,$$($(LLVM_CONFIG) --libdir) \
	    $$(pkg-config --cflags --libs glib-2.0) -o $@

$(DESCRIBER): cmodel/formal/describe.c $(MODEL_FILES)
	@mkdir -p $(@D)
	$(HOST_CC) -std=c11 $(WARNINGS) -Icmodel $(filter %.c,$^) -o $@

$(UNITS:%=$(ENTRIES)/%.c): $(ENTRIES)/%.c: $(DESCRIBER)
	@mkdir -p $(@D)
	$(DESCRIBER) c $* > $@

$(UNITS:%=$(SHARE)/model/%.ini): $(SHARE)/model/%.ini: $(DESCRIBER)
	@mkdir -p $(@D)
	$(DESCRIBER) ini $* > $@

# Stores to different results must stay apart, as the translator takes no choice of pointers.
TO_IR = $(LLVM_CLANG) -std=c11 -O2 -ffreestanding -fno-discard-value-names -fno-vectorize \
    -fno-slp-vectorize -fno-jump-tables -mllvm -sink-common-insts=false -Icmodel -S -emit-llvm $< -o $@

$(ENTRIES)/element.ll: cmodel/formal/entries.c $(wildcard cmodel/*.[ch])
	@mkdir -p $(@D)
	$(TO_IR)

$(SCALINGS:%=$(ENTRIES)/%.ll): $(ENTRIES)/%.ll: cmodel/formal/blocks.c $(wildcard cmodel/*.h cmodel/block/*.[ch])
	@mkdir -p $(@D)
	$(TO_IR) -DSCALING=$* -mllvm -inline-threshold=100000

$(ENTRIES)/%.ll: $(ENTRIES)/%.c
	$(TO_IR)

$(SHARE)/model/cvt_model.v: $(ENTRIES)/element.ll $(TRANSLATOR)
	@mkdir -p $(@D)
	$(TRANSLATOR) $< > $@

$(SHARE)/model/cvt_model_%.v: $(ENTRIES)/%.ll $(TRANSLATOR)
	@mkdir -p $(@D)
	$(TRANSLATOR) $< > $@

$(MODEL_INIS): $(SHARE)/model/%: cmodel/formal/%
	install -D -m 644 $< $@
