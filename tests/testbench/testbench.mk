# Verilator's lint of the checker that every bench holds, and of the tests' design.
LINT_TARGETS += lint-checker $(addprefix lint-design/,$(wildcard tests/testbench/rtl/*.sv))
.PHONY: lint-checker

lint-checker:
	verilator --lint-only -Wall --timing harness/testbench/cvtsim_checker.sv
