# Verilator's lint, with every warning and no waiver: each top at each depth, and the bench.
RTL_SOURCES   = $(addprefix rtl/,$(shell cat rtl/cvt.f))
LINT_TARGETS += $(foreach top,element cdna3 ascend,$(foreach depth,0 1 2 3,lint-rtl/cvt_$(top)/$(depth))) lint-bench lint-formats
.PHONY: lint-bench lint-formats

lint-rtl/%:
	verilator --lint-only -Wall --top-module $(*D) -GDEPTH=$(*F) $(RTL_SOURCES)

# The branches that the default formats leave out: i64 to e8m0 in lanes, f32 to u8, padded payloads.
lint-formats: LINT = verilator --lint-only -Wall --top-module cvt_element $(RTL_SOURCES)
lint-formats:
	$(LINT) -GSRC="32'h08000140" -GDST="32'h8000FE70" -GLANES=3
	$(LINT) -GDST="32'h01000160" -GROUND=6 -GSR_VARIANT=2
	$(LINT) -GDST="32'h8140FE00" -GDST_PAD=13 -GNAN_RULE=6

lint-bench:
	verilator --lint-only -Wall --timing --top-module memh_bench $(RTL_SOURCES) tests/rtl/memh_bench.sv
