# Speed, side by side with the peers in one run. Nothing else should use the machine meanwhile.
.PHONY: bench bench-arrays bench-commands scores

PEERS  ?= $(BUILD)/bench/peers
SEEDS  ?= 1 2
PLAINS := $(foreach unit,element cdna3 cdna4 ascend,$(BUILD)/bench/plain_$(unit)/Vplain)

bench: ## time the library and the commands beside their peers
	@.ci/setup run bench
	@$(MAKE) -s $(PARALLEL) all $(PLAINS) $(BUILD)/bench/entries $(PEERS)/bin/python
	@$(MAKE) -s -j1 bench-arrays bench-commands

on_each_isa = $(PEERS)/bin/python -B $(1) $(BUILD)/lib/libcvt.so && { ! grep -q avx512bw /proc/cpuinfo || \
    ATEN_CPU_CAPABILITY=avx2 $(PEERS)/bin/python -B $(1) $(BUILD)/lib/libcvt.so; }

bench-arrays: all $(BUILD)/bench/entries $(PEERS)/bin/python
	sed -n 's/^model name.*: //p' /proc/cpuinfo | sort -u
	$(call on_each_isa,tests/bench/arrays.py)
	$(call on_each_isa,tests/bench/blocks.py)
	$(BUILD)/bench/entries

bench-commands: all $(PLAINS)
	tests/bench/commands.sh $(abspath $(BUILD))

scores: all ## the fault scores of the suite and of uniform vectors, for SEEDS
	@PATH="$(abspath $(BUILD))/bin:$$PATH" tests/bench/scores.sh $(SEEDS)

$(PEERS)/bin/python:
	@command -v micromamba >/dev/null || { echo "The peers come from conda-forge: install micromamba," \
	    "or set PEERS to a Python prefix that has PyTorch and ml_dtypes." >&2; exit 2; }
	micromamba create -q -y -p $(abspath $(PEERS)) -c conda-forge pytorch-cpu ml_dtypes

$(BUILD)/bench/entries: tests/bench/entries.c $(BUILD)/lib/libcvt.a
	@mkdir -p $(@D)
	$(CC) -std=c11 $(TEST_FLAGS) $(CFLAGS) $^ $(TEST_LIBS) -o $@

$(BUILD)/bench/plain_%/Vplain: tests/bench/plain.cpp $(wildcard rtl/*.sv)
	@mkdir -p $(@D)
	MAKEFLAGS= verilator --cc --exe --build --prefix Vplain --top-module cvt_$* -Mdir $(@D) -CFLAGS -DUNIT_$* \
	    -F rtl/cvt.f $(abspath $<) >/dev/null
