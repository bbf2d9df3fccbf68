# libFuzzer targets for the readers, under ASan and UBSan.
.PHONY: fuzz fuzz-seeds
FUZZ_TARGETS := vectors options words lists reports trees netlists cells kit
FUZZ_SECONDS ?= 60
FUZZ         := $(BUILD)/fuzz
FUZZ_COMPILE  = clang -std=c11 -gline-tables-only -fsanitize=fuzzer,address,undefined \
                -fno-sanitize-recover=all $(HARNESS_FLAGS)

# Only what reads input is instrumented; the rest is the product's own objects.
FUZZED         := cmodel/format_names.c $(wildcard $(addprefix harness/,vectors/*.c reports/*.c \
                  $(patsubst %,base/%.c,config output braces option_file) \
                  $(patsubst %,ops/%.c,batch cells policy element block block_options number domain unknown_op) \
                  $(patsubst %,design/%.c,sections sources tables slice wiring constants variables noise block_shape advice) \
                  $(patsubst %,formal/%.c,aig aiger rtlil) syntax/tree*.c checks/cases.c device/results.c))
FUZZ_OBJECTS   := $(patsubst %.c,$(BUILD)/obj/fuzz/%.o,$(FUZZED) tests/fuzz/fuzz.c)
PLAIN_OBJECTS  := $(filter-out $(patsubst %.c,$(BUILD)/obj/%.o,$(FUZZED) harness/main.c harness/base/fail.c), \
                  $(HARNESS_OBJECTS))

$(BUILD)/obj/fuzz/%.o: %.c
	@mkdir -p $(@D)
	$(FUZZ_COMPILE) -MMD -MP -c $< -o $@

$(FUZZ)/readers.a: $(FUZZ_OBJECTS) $(PLAIN_OBJECTS)
	@mkdir -p $(@D)
	rm -f $@ && $(AR) qcs $@ $^

$(FUZZ_TARGETS:%=$(FUZZ)/%): $(FUZZ)/%: tests/fuzz/%.c $(FUZZ)/readers.a $(BUILD)/lib/libcvt.a
	$(FUZZ_COMPILE) $(filter-out harness/%,$^) $(HARNESS_LIBS) $(FUZZ_LINK) -o $@

$(FUZZ)/options: FUZZ_LINK = -Wl,--wrap=elaborate
$(FUZZ)/kit: $(wildcard harness/device/kit/*.[ch])

# The netlist reader without the check that a gate's inputs come before it.
$(FUZZ)/planted: tests/fuzz/netlists.c harness/formal/aiger.c $(FUZZ)/readers.a $(BUILD)/lib/libcvt.a
	sed 's/require(s, distance >= least_distance && distance <= above);//' harness/formal/aiger.c >$@.c
	$(FUZZ_COMPILE) $@.c $(filter-out %/aiger.c,$^) $(HARNESS_LIBS) -o $@

$(BUILD)/tests/fuzz/fuzz.bats.tap: $(FUZZ_TARGETS:%=$(FUZZ)/%) $(FUZZ)/planted

fuzz: ## fuzz each reader for FUZZ_SECONDS (60); what it finds stays in build/fuzz
	@.ci/setup test
	@$(MAKE) -s $(PARALLEL) $(FUZZ_TARGETS:%=fuzz/%)

fuzz-seeds: all
	PATH=$(abspath $(BUILD))/bin:$$PATH tests/fuzz/seeds.sh $(FUZZ)/corpus

# Refused inputs leak, so the run is a series of short processes.
fuzz/%: $(FUZZ)/% fuzz-seeds
	XDG_CACHE_HOME=$(abspath $(FUZZ))/cache $< -fork=1 -ignore_ooms=0 -ignore_timeouts=0 -timeout=20 \
	    -rss_limit_mb=0 -malloc_limit_mb=2048 -close_fd_mask=1 -max_total_time=$(FUZZ_SECONDS) \
	    -artifact_prefix=$(abspath $<)- $(FUZZ)/corpus/$*
