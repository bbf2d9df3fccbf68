# The cvtsim command, and the data that it finds at ../share/cvtsim.
PKG_CONFIG      ?= pkg-config
HARNESS_SOURCES := $(filter-out harness/explorer/%,$(wildcard harness/*.c harness/*/*.c))
HARNESS_OBJECTS := $(HARNESS_SOURCES:%.c=$(BUILD)/obj/%.o)
HARNESS_FLAGS    = -D_GNU_SOURCE -Iharness -Icmodel \
                   $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags glib-2.0 jansson))
HARNESS_LIBS     = $(shell $(PKG_CONFIG) --libs glib-2.0 jansson) -lm

# -O3 vectorises the loops over columns.
$(BUILD)/obj/harness/%.o: harness/%.c
	@mkdir -p $(@D)
	$(COMPILE) -O3 $(HARNESS_FLAGS) -c $< -o $@

$(CVTSIM): $(HARNESS_OBJECTS) $(BUILD)/lib/libcvt.a
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(HARNESS_LIBS) -o $@

all: $(SHARE)/rtl $(SHARE)/vectors $(SHARE)/shim/shim.cpp $(SHARE)/shim/shim.h $(SHARE)/bench/cvtsim_checker.sv \
     $(SHARE)/adapter/cvtsim_adapter.sv $(SHARE)/adapter/cvtsim_beats.sv

$(SHARE)/rtl $(SHARE)/vectors:
	@mkdir -p $(@D)
	ln -sfnr $(@F) $@

$(SHARE)/shim/%: harness/engines/%
	install -D -m 644 $< $@

$(SHARE)/adapter/%: harness/design/%
	install -D -m 644 $< $@

$(SHARE)/bench/%: harness/testbench/%
	install -D -m 644 $< $@
