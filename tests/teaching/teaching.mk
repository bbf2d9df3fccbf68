.PHONY: costs

costs: ## measure the tables of docs/costs.md again; TABLES=stages picks some
	@.ci/setup run
	@$(MAKE) -s $(PARALLEL) all
	@PATH="$(abspath $(BUILD))/bin:$$PATH" tests/teaching/costs.sh $(TABLES)
