# The explorer: the C model as WebAssembly, the style sheet and the scripts, in one HTML file.
.PHONY: explorer lint-explorer

# The modules are joined into one, each after those that it imports.
EXPLORER_SCRIPTS := $(patsubst %,harness/explorer/%.js,dom model numbers options instructions \
    assumptions state controls bits seed datapath numberline registers compare block main)
EXPLORER_PARTS   := $(BUILD)/explorer
WASM_FLAGS       := --target=wasm32 -std=c11 -Os -ffreestanding -nostdlib -mbulk-memory \
    -fvisibility=default -Wl,--no-entry,--export-dynamic,--allow-undefined,--strip-all
LINT_TARGETS     += lint-explorer

explorer: $(SHARE)/explorer.html ## the interactive explorer, one offline HTML file

$(EXPLORER_PARTS)/model.wasm: harness/explorer/glue.c cmodel/block/parts.c $(wildcard cmodel/block/*.h) $(MODEL_FILES)
	@mkdir -p $(@D)
	clang $(WASM_FLAGS) $(WARNINGS) -Wno-missing-prototypes -Icmodel $(filter %.c,$^) -o $@

$(EXPLORER_PARTS)/model.base64: $(EXPLORER_PARTS)/model.wasm
	base64 $< >$@

$(EXPLORER_PARTS)/script.js: $(EXPLORER_SCRIPTS)
	@mkdir -p $(@D)
	sed '/^import .*;$$/d; /^import /,/;$$/d; s/^export //' $^ >$@

$(SHARE)/explorer.html: harness/explorer/page.html harness/explorer/style.css \
                        $(EXPLORER_PARTS)/model.base64 $(EXPLORER_PARTS)/script.js
	@mkdir -p $(@D)
	sed $(foreach part,$(filter-out $<,$^),-e '/^@$(notdir $(part))@$$/r $(part)') \
	    -e '/^@.*@$$/d' -e 's/@VERSION@/$(VERSION)/' $< >$@

lint-explorer:
	tsc --allowJs --checkJs --noEmit --strict --noUnusedLocals --noUnusedParameters \
	    --skipLibCheck --target es2022 --module es2022 $(EXPLORER_SCRIPTS)
