.PHONY: test-cores
test-cores: ## simulate the cores for every narrowing and widening pair
	@ALL_PAIRS=1 $(MAKE) test ONLY=tests/sim/cores.bats
