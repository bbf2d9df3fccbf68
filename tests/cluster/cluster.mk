.PHONY: test-slurm

test-slurm: ## the job-array example, on a one-node Slurm that it starts and stops
	@.ci/setup test slurm
	@$(MAKE) -s $(PARALLEL) all
	PATH=$(abspath $(BUILD))/bin:$$PATH XDG_CACHE_HOME=$(abspath $(BUILD))/test-cache tests/cluster/slurm.sh
