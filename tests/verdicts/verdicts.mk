.PHONY: test-designs lint-verdicts
DESIGN_COUNT ?= 500
FIRST_DESIGN ?= 1000

test-designs: ## verdicts on DESIGN_COUNT generated designs, half of them faulty
	@.ci/setup test
	@$(MAKE) -s $(PARALLEL) all
	PATH="$(abspath $(BUILD))/bin:$$PATH" XDG_CACHE_HOME=$(abspath $(BUILD))/test-cache \
	    tests/verdicts/generate.py $(FIRST_DESIGN) $(DESIGN_COUNT) $(BUILD)/generated

# The designs in cases/ are faulty on purpose.
LINT_TARGETS += lint-verdicts
lint-verdicts:
	flake8 --max-line-length 100 tests/verdicts
	verilator --lint-only -Wall tests/verdicts/operators.v
