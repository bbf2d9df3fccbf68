# The C model as Verilog. The translator runs here, so an installed cvtsim needs no LLVM.
HOST_CC    ?= cc
TRANSLATOR := $(BUILD)/tools/translate

all: $(SHARE)/model/cvt_model.v $(patsubst cmodel/formal/%,$(SHARE)/model/%,$(wildcard cmodel/formal/*.ini))

$(TRANSLATOR): cmodel/formal/translate.c
	@mkdir -p $(@D)
	$(HOST_CC) -std=c11 $(WARNINGS) -O1 $< -isystem $$(llvm-config --includedir) \
	    $$(llvm-config --ldflags --libs) $$(pkg-config --cflags --libs glib-2.0) -o $@

$(BUILD)/obj/model.ll: cmodel/formal/entries.c $(wildcard cmodel/*.[ch])
	@mkdir -p $(@D)
	clang -std=c11 -O2 -ffreestanding -fno-discard-value-names -fno-vectorize -fno-slp-vectorize \
	    -fno-jump-tables -S -emit-llvm $< -o $@

$(SHARE)/model/cvt_model.v: $(BUILD)/obj/model.ll $(TRANSLATOR)
	@mkdir -p $(@D)
	$(TRANSLATOR) $< > $@

$(SHARE)/model/%.ini: cmodel/formal/%.ini
	install -D -m 644 $< $@
