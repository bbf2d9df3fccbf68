# The kit's tests. Those in compilers/ need more than Debian's tools, and are no part of `make test`.
.PHONY: test-kernels test-nvcc test-silicon lint-device-python
LINT_TARGETS += lint-device-python
KERNEL_LLVM  ?= $(abspath $(BUILD))/kernel-llvm/bin

$(BUILD)/tests/device/kit.bats.tap: $(BUILD)/obj/tests/device/stand_in.o

$(BUILD)/obj/tests/device/stand_in.o: tests/device/stand_in.c
	@mkdir -p $(@D)
	$(COMPILE) $(HARNESS_FLAGS) -c $< -o $@

test-kernels: $(KERNEL_LLVM)/llvm-mc ## the machine code of AMD's kits, from conda-forge's clang or the one in KERNEL_LLVM
	@.ci/setup test
	@$(MAKE) -s $(PARALLEL) all
	BUILD=$(abspath $(BUILD)) LLVM=$(KERNEL_LLVM) bats tests/device/compilers/amd.bats

%/kernel-llvm/bin/llvm-mc:
	micromamba create -q -y -p $*/kernel-llvm -c conda-forge clang llvm-tools

test-nvcc: ## NVIDIA's kits under the nvcc on PATH; needs no GPU
	@.ci/setup test
	@$(MAKE) -s $(PARALLEL) all
	BUILD=$(abspath $(BUILD)) bats tests/device/compilers/nvidia.bats

test-silicon: all ## the model on every input of PTX's conversions, against an H100's digests
	PATH="$(abspath $(BUILD))/bin:$$PATH" tests/device/digests.sh

lint-device-python:
	flake8 --max-line-length 100 tests/device
