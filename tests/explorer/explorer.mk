# The explorer's tests need the page, which is not part of `all`.
.PHONY: explorer-picture test-firefox

$(patsubst %,$(BUILD)/%.tap,$(wildcard tests/explorer/*.bats)): explorer

explorer-picture: explorer ## take docs/explorer.png again
	BUILD=$(abspath $(BUILD)) tests/explorer/picture.sh docs/explorer.png

FIREFOX_PREFIX ?= $(abspath $(BUILD))/firefox

test-firefox: ## the explorer's edits in Firefox, from conda-forge
	@.ci/setup test
	@$(MAKE) -s explorer $(FIREFOX_PREFIX)/bin/geckodriver
	BUILD=$(abspath $(BUILD)) FIREFOX=$(FIREFOX_PREFIX) bats tests/explorer/state.bats

$(FIREFOX_PREFIX)/bin/geckodriver:
	micromamba create -q -y -p $(FIREFOX_PREFIX) -c conda-forge firefox geckodriver
