# `make lint`. Other makefiles add to LINT_TARGETS what these rules do not reach.
.PHONY: lint lint-all lint-format lint-shell format

sources_named = $(shell find cmodel harness rtl tests docs -type f \( $(foreach p,$(1),-name '$(p)' -o) -false \))
C_FILES     = $(call sources_named,*.c *.h *.cpp)
SHELL_FILES = .ci/run .ci/setup $(call sources_named,*.sh *.bash *.bats *.sbatch)
TIDY_FLAGS  = -std=c11 $(TEST_FLAGS) $(HARNESS_FLAGS) -isystem $(shell llvm-config --includedir) \
              -isystem $(shell verilator --getenv VERILATOR_ROOT)/include/vltstd \
              -DISA=portable -DCHANNEL_BITS=32 -DVECTOR_BYTES=16 -Xclang -analyzer-config -Xclang max-nodes=30000

lint: ## clang-format, clang-tidy, ShellCheck, Verilator's lint and clang's strict warnings
	@.ci/setup lint
	@$(MAKE) -s $(PARALLEL) lint-all
	@echo "lint is clean"

lint-all: lint-format lint-shell $$(LINT_TARGETS) \
          $$(addprefix lint-tidy/,$$(filter %.c,$$(C_FILES)))

lint-format:
	clang-format --dry-run --Werror $(C_FILES)

lint-shell:
	shellcheck --external-sources --source-path=SCRIPTDIR $(SHELL_FILES)

lint-tidy/cmodel/% lint-tidy/harness/%: TIDY_WARNINGS = $(WARNINGS) -Wno-missing-prototypes
lint-tidy/cmodel/array/half.c: TIDY_FLAGS += --target=x86_64-linux-gnu -ffreestanding -mavx2 -mf16c -UVECTOR_BYTES -DVECTOR_BYTES=32
lint-tidy/%: %
	out=$$(clang-tidy --quiet $< -- $(TIDY_FLAGS) $(TIDY_WARNINGS) 2>&1) || \
	    { printf '%s\n' "$$out"; exit 1; }

format: ## lay out the C sources
	clang-format -i $(C_FILES)
