# Other processors, compilers, tools and users. None of these is part of `make test`.
.PHONY: test-avx512 check-avx512 test-aarch64 test-clang test-unprivileged test-current test-llvm

test-avx512: ## the library's AVX-512 objects, under the model's array tests in Bochs
	@.ci/setup test avx512
	@$(MAKE) -s $(PARALLEL) check-avx512

check-avx512: $(patsubst %,$(BUILD)/tests/portable/avx512-%.tap,arrays cdna3 ascend)
	@awk -f tests/tally.awk $^ </dev/null

$(BUILD)/tests/portable/avx512-%.tap: $(BUILD)/tests/portable/%.elf FORCE
	$(call record,tests/portable/bochs.sh $<)

# A call to anything that bare.c lacks, a failed assertion included, stops the machine.
# Bochs loads 512 KB at most, so the kernels of the other instruction sets are left out.
.PRECIOUS: $(BUILD)/tests/portable/%.elf
$(BUILD)/tests/portable/%.elf: tests/model/%_test.c tests/portable/boot.S tests/portable/bare.c \
                               $(wildcard tests/model/*.h) \
                               $(filter-out $(addprefix $(BUILD)/obj/kernels/,portable/% avx2/%),$(MODEL_OBJECTS))
	@mkdir -p $(@D)
	gcc -std=c11 -O3 -fno-tree-loop-distribute-patterns -fno-stack-protector -U_FORTIFY_SOURCE \
	    $(TEST_FLAGS) -DFIRST_ISA=CVT_ISA_AVX512 -static -nostdlib $(filter-out %.h,$^) -lgcc -o $@ \
	    -Wl,--entry=boot,--section-start=.boot=0x7C00,-Ttext=0x200000,--build-id=none \
	    -Wl,--unresolved-symbols=ignore-all

test-aarch64: ## cross-build; the model's tests and the vectors' digests under qemu-user
	@.ci/setup test aarch64
	@$(MAKE) -s $(PARALLEL) all
	MAKE="$(MAKE) -s $(PARALLEL)" tests/portable/aarch64.sh $(abspath $(BUILD))

test-clang: ## all tests, or ONLY=..., built with clang
	@$(MAKE) -s test CC=clang BUILD=$(BUILD)/with-clang

test-unprivileged: ## all tests, or ONLY=..., as a user who is not root
	@.ci/setup test
	tests/portable/unprivileged.sh $(MAKE) -s $(PARALLEL) check ONLY="$(ONLY)"

CURRENT ?= $(BUILD)/current-tools

test-current: $(CURRENT)/bin/yosys ## all tests, or ONLY=..., with conda-forge's Verilator and Yosys
	@PATH="$(abspath $(CURRENT))/bin:$$PATH" $(MAKE) -s test BUILD=$(BUILD)/with-current

$(CURRENT)/bin/yosys:
	micromamba create -q -y -p $(abspath $(CURRENT)) -c conda-forge verilator yosys

OTHER_LLVM = $(if $(filter command line,$(origin LLVM_CONFIG)),$(LLVM_CONFIG),$(abspath $(BUILD))/current-llvm/bin/llvm-config)

test-llvm: $(filter %/current-llvm/bin/llvm-config,$(OTHER_LLVM)) ## the translated model under LLVM_CONFIG, or conda-forge's LLVM
	@$(MAKE) -s test LLVM_CONFIG=$(OTHER_LLVM) BUILD=$(BUILD)/llvm-$$($(OTHER_LLVM) --version) \
	    WERROR=-Werror ONLY="tests/formal/translator.bats tests/formal/prove.bats"

%/current-llvm/bin/llvm-config:
	micromamba create -q -y -p $*/current-llvm -c conda-forge clang llvmdev
