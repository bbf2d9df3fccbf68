# Verilator's lint of the block adapter, in beats and whole.
LINT_TARGETS += lint-adapter
.PHONY: lint-adapter

lint-adapter: LINT = verilator --lint-only -Wall -y harness/design -y tests/designs cvtsim_adapter.sv
lint-adapter:
	$(LINT) -GIN_BEATS=4 -GOUT_BEATS=2
	$(LINT) -GSIGNED_SCALE="1'b1"
