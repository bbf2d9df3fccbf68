# The explorer's tests need the page, which is not part of `all`.
.PHONY: explorer-picture

$(patsubst %,$(BUILD)/%.tap,$(wildcard tests/explorer/*.bats)): explorer

explorer-picture: explorer ## take docs/explorer.png again
	BUILD=$(abspath $(BUILD)) tests/explorer/picture.sh docs/explorer.png
