# Verilator's lint, with every warning and no waiver: each top at each depth, and the bench.
RTL_SOURCES   = $(addprefix rtl/,$(shell cat rtl/cvt.f))
LINT_TARGETS += $(foreach top,element cdna3 ascend,$(foreach depth,0 1 2 3,lint-rtl/cvt_$(top)/$(depth))) lint-bench
.PHONY: lint-bench

lint-rtl/%:
	verilator --lint-only -Wall --top-module $(*D) -GDEPTH=$(*F) $(RTL_SOURCES)

lint-bench:
	verilator --lint-only -Wall --timing --top-module memh_bench $(RTL_SOURCES) tests/rtl/memh_bench.sv
