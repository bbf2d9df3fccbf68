# The C model as Verilog. The translator runs here, so an installed cvtsim needs no LLVM.
# The clang that writes the IR must be of the same LLVM as the library that reads it.
HOST_CC     ?= cc
LLVM_CONFIG ?= llvm-config
LLVM_CLANG  ?= $(shell $(LLVM_CONFIG) --bindir)/clang
TRANSLATOR  := $(BUILD)/tools/translate

all: $(SHARE)/model/cvt_model.v $(patsubst cmodel/formal/%,$(SHARE)/model/%,$(wildcard cmodel/formal/*.ini))

$(TRANSLATOR): cmodel/formal/translate.c
	@mkdir -p $(@D)
	$(HOST_CC) -std=c11 $(WARNINGS) -O1 $< -isystem $$($(LLVM_CONFIG) --includedir) \
	    $$($(LLVM_CONFIG) --ldflags --libs) -Wl,-rpath,$$($(LLVM_CONFIG) --libdir) \
	    $$(pkg-config --cflags --libs glib-2.0) -o $@

$(BUILD)/obj/model.ll: cmodel/formal/entries.c $(wildcard cmodel/*.[ch])
	@mkdir -p $(@D)
	$(LLVM_CLANG) -std=c11 -O2 -ffreestanding -fno-discard-value-names -fno-vectorize -fno-slp-vectorize \
	    -fno-jump-tables -S -emit-llvm $< -o $@

$(SHARE)/model/cvt_model.v: $(BUILD)/obj/model.ll $(TRANSLATOR)
	@mkdir -p $(@D)
	$(TRANSLATOR) $< > $@

$(SHARE)/model/%.ini: cmodel/formal/%.ini
	install -D -m 644 $< $@
