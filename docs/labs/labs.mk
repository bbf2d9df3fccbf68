.PHONY: lab drift

LINT_TARGETS += $(patsubst docs/labs/%.sv,lint-lab/%,$(wildcard docs/labs/*/lab?.sv))

lab: ## grade a lab: N=1 to 8, and FILE=mine.sv in place of its starter
	@.ci/setup run
	@$(MAKE) -s $(PARALLEL) all
	@PATH="$(abspath $(BUILD))/bin:$$PATH" docs/labs/grade.sh "$(N)" "$(FILE)"

drift: ## lab 5's long sum, rounded to nearest and stochastically
	@.ci/setup run
	@$(MAKE) -s $(PARALLEL) $(BUILD)/labs/drift
	@$(BUILD)/labs/drift

$(BUILD)/labs/drift: docs/labs/drift.c $(BUILD)/lib/libcvt.a
	@mkdir -p $(@D)
	$(COMPILE) -Icmodel $(LDFLAGS) $^ -o $@

lint-lab/%:
	verilator --lint-only -Wall docs/labs/$*.sv
