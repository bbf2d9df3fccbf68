# Verilator's lint, with every warning and no waiver: each top at each depth.
RTL_SOURCES   = $(addprefix rtl/,$(shell cat rtl/cvt.f))
BLOCK_TOPS   := mx_quantize mx_dequantize nvfp4_quantize nvfp4_dequantize
LINT_TARGETS += $(foreach top,element cdna3 cdna4,$(foreach depth,0 1 2 3,lint-rtl/cvt_$(top)/$(depth))) lint-formats
LINT_TARGETS += $(foreach top,$(BLOCK_TOPS),$(foreach depth,0 1 2 3,lint-block/cvt_$(top)/$(depth))) lint-block-options
LINT_TARGETS += lint-rtl/cvt_ascend/2 $(foreach cuts,000 010 111,lint-pair/$(cuts))
.PHONY: lint-formats lint-block-options

lint-rtl/%:
	verilator --lint-only -Wall --top-module $(*D) -GDEPTH=$(*F) $(RTL_SOURCES)

# Ascend's 64 pairs are slow to lint, so one stands for them with the registers of the other depths.
lint-pair/%:
	verilator --lint-only -Wall --top-module cvt_ascend_pair -GCUTS="3'b$*" $(RTL_SOURCES)

# The branches that the default formats leave out: i64 to e8m0 in lanes, f32 to u8, padded payloads,
# and hif8 both ways.
lint-formats: LINT = verilator --lint-only -Wall --top-module cvt_element $(RTL_SOURCES)
lint-formats:
	$(LINT) -GSRC="32'h08000140" -GDST="32'h8000FE70" -GLANES=3
	$(LINT) -GDST="32'h01000160" -GROUND=6 -GSR_VARIANT=2
	$(LINT) -GDST="32'h8140FE00" -GDST_PAD=13 -GNAN_RULE=6
	$(LINT) -GSRC="32'h000001C0" -GDST="32'h000001C0" -GROUND=6 -GSR_WIDTH=3

# Five elements are enough for every branch of the search for the largest.
LINT_BLOCK = verilator --lint-only -Wall -GBLOCK_SIZE=5 $(RTL_SOURCES) --top-module

lint-block/%:
	$(LINT_BLOCK) $(*D) -GDEPTH=$(*F)

# What the defaults leave out: f16 or bf16 with MXINT8 or e1m2, the other rules, and random bits.
lint-block-options:
	$(LINT_BLOCK) cvt_mx_quantize -GSRC="32'h51401E00" -GDST="32'h01000140" -GSCALE_RULE=2 -GROUND=6
	$(LINT_BLOCK) cvt_mx_quantize -GSRC="32'h80E0FE00" -GDST="32'h104002C0" -GSCALE_RULE=1 -GBLOCK_TINY=1
	$(LINT_BLOCK) cvt_mx_quantize -GSCALE_RULE=3 -GBLOCK_NAN=1 -GBLOCK_INF=2
	$(LINT_BLOCK) cvt_mx_dequantize -GSRC="32'h01000140" -GDST="32'h51401E00"
	$(LINT_BLOCK) cvt_nvfp4_quantize -GSRC="32'h51401E00" -GROUND=6 -GSR_VARIANT=2 -GSCALE_MIN=8
	$(LINT_BLOCK) cvt_nvfp4_dequantize -GDST="32'h51401E00"
