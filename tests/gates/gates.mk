# These tests take parts of the command, and run them on random netlists.
$(BUILD)/tests/gates/gates_test: $(addprefix $(BUILD)/obj/harness/,formal/aig.o formal/draining.o \
                                 engines/cuts.o engines/kernel_source.o)
$(BUILD)/tests/gates/gates_test: private TEST_FLAGS += -Iharness
