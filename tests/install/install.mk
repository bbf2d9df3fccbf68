.PHONY: test-dist

$(BUILD)/tests/install/install.bats.tap: explorer

test-dist: ## the install tests on full builds of the last commit: from the archive, and from a clone
	@.ci/setup test
	@$(MAKE) -s dist
	INSTALL_FROM=$(abspath $(BUILD))/cvtsim-$(VERSION).tar.gz BUILD=$(abspath $(BUILD)) bats tests/install/install.bats
	INSTALL_FROM=clone BUILD=$(abspath $(BUILD)) bats tests/install/install.bats
