# Verilator's lint of the test designs and the manual's, but for those named warnings_*.
DESIGNS       = $(filter-out %/warnings_latch.v,$(wildcard tests/designs/rtl/*.*v docs/examples/designs/*.sv))
LINT_TARGETS += $(addprefix lint-design/,$(DESIGNS)) lint-design-project
.PHONY: lint-design-project

lint-design/%: %
	verilator --lint-only -Wall +1364-2005ext+v -y $(<D) $<

lint-design-project:
	verilator --lint-only -Wall -F tests/designs/rtl/project/project.f
