# The SystemVerilog package, and its C side as part of libcvt.
.PHONY: dpi-op-counts lint-dpi
DPI_PACKAGE := cmodel/dpi/cvt_dpi_pkg.sv

$(BUILD)/lib/libcvt.a $(BUILD)/lib/libcvt.so: $(BUILD)/obj/cmodel/dpi/dpi.o

# The number of rows in a unit's table, as the preprocessor sees it.
op_count = $$(echo 'CVT_$(1)_OPS(ROW)' | $(CC) -E -P '-DROW(...)=a_row' -imacros cmodel/cvt.h - | \
              grep -ow a_row | grep -c .)

all: $(SHARE)/dpi/cvt_dpi_pkg.sv
$(SHARE)/dpi/cvt_dpi_pkg.sv: $(DPI_PACKAGE) cmodel/cvt.h | $(BUILD)/obj/cmodel/dpi/dpi.o
	@mkdir -p $(@D)
	sed $(foreach unit,CDNA3 ASCEND,-e "s/\($(unit)_OPS *= \)[0-9]*/\1$(call op_count,$(unit))/") $< >$@

# The source is also used where it lies, so it is kept up to date as the vectors are.
vectors: dpi-op-counts
dpi-op-counts: $(SHARE)/dpi/cvt_dpi_pkg.sv
	cmp -s $< $(DPI_PACKAGE) || cp $< $(DPI_PACKAGE)

LINT_TARGETS += lint-dpi
lint-dpi:
	verilator --lint-only -Wall $(DPI_PACKAGE) tests/library/dpi_calls.sv
	verilator --lint-only -Wall $(DPI_PACKAGE) tests/library/dpi_vectors.sv
	verilator --lint-only -Wall --timing --top-module scoreboard $(DPI_PACKAGE) -F rtl/cvt.f \
	    docs/examples/library/scoreboard.sv
