# The SystemVerilog package, and its C side as part of libcvt.
.PHONY: lint-dpi
DPI_PACKAGE := cmodel/dpi/cvt_dpi_pkg.sv

$(BUILD)/lib/libcvt.a $(BUILD)/lib/libcvt.so: $(BUILD)/obj/cmodel/dpi/dpi.o

all: $(SHARE)/dpi/cvt_dpi_pkg.sv
$(SHARE)/dpi/cvt_dpi_pkg.sv: $(DPI_PACKAGE)
	install -D -m 644 $< $@

LINT_TARGETS += lint-dpi
lint-dpi:
	verilator --lint-only -Wall $(DPI_PACKAGE) tests/library/dpi_calls.sv
	verilator --lint-only -Wall --timing --top-module scoreboard $(DPI_PACKAGE) -F rtl/cvt.f \
	    docs/examples/library/scoreboard.sv
