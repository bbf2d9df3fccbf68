# Every tests/*/*_test.c is a GLib test program and every tests/*/*.bats a Bats file. Each
# leaves its TAP output in $(BUILD)/tests; make runs them side by side, and tally.awk adds them up.
.PHONY: test test-long check FORCE

C_TESTS    := $(wildcard tests/*/*_test.c)
BATS_TESTS := $(wildcard tests/*/*.bats)
ONLY       ?= %
TEST_LOGS   = $(patsubst %,$(BUILD)/%.tap,$(filter $(ONLY),$(BATS_TESTS) $(C_TESTS)))
TEST_FLAGS  = -D_GNU_SOURCE -Icmodel $(shell pkg-config --cflags glib-2.0)
TEST_LIBS   = $(shell pkg-config --libs glib-2.0 mpfr) -lm

test: ## set up, build, and run all tests
	@.ci/setup test
	@$(MAKE) -s $(PARALLEL) check

test-long: ## the same, with the sweeps, proofs and fault scores that take a minute each
	@LONG=1 $(MAKE) test

check: $(TEST_LOGS) ## the tests without set-up; ONLY=tests/model/% picks some
	@awk -f tests/tally.awk $(TEST_LOGS) </dev/null

.PRECIOUS: $(BUILD)/tests/%_test
$(BUILD)/tests/%_test: tests/%_test.c $$(wildcard tests/$$(*D)/*.h) $(BUILD)/lib/libcvt.a
	@mkdir -p $(@D)
	$(CC) -std=c11 -Wall -Wextra $(WERROR) $(TEST_FLAGS) $(CFLAGS) $(LDFLAGS) \
	    $(filter-out %.h,$^) $(TEST_LIBS) -o $@

define record
	@mkdir -p $(@D)
	@start=$$(date +%s); $(1) >$@ 2>&1 </dev/null; status=$$?; echo "exit $$status" >>$@; \
	    printf '%-4s %4d s  %s\n' $$([ $$status = 0 ] && echo ok || echo FAIL) \
	        $$(($$(date +%s) - start)) $(@:$(BUILD)/%.tap=%)
endef

$(BUILD)/tests/%.c.tap: $(BUILD)/tests/% FORCE
	$(call record,$(EMULATOR) $< --keep-going)

$(BUILD)/tests/%.bats.tap: tests/%.bats all FORCE
	$(call record,BUILD=$(abspath $(BUILD)) bats --tap --timing --print-output-on-failure $<)
