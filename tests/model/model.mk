# The model's tests have three depths: sampled (CVT_TEST_SAMPLED), ordinary and exhaustive.
.PHONY: test-exhaustive

ifneq ($(EMULATOR),)
export CVT_TEST_SAMPLED := 1
endif

EXHAUSTIVE_LOGS := $(patsubst %.c,$(BUILD)/%.exhaustive.tap,$(wildcard tests/model/*_test.c))

test-exhaustive: $(EXHAUSTIVE_LOGS) ## the model's tests with the sweeps too long for `make test`
	@awk -f tests/tally.awk $^ </dev/null

$(BUILD)/tests/%.exhaustive.tap: $(BUILD)/tests/% FORCE
	$(call record,$(EMULATOR) $< --keep-going -m thorough)
