# cvtsim. `make help` lists the targets.
BUILD  ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
WERROR ?=

VERSION  := $(shell sed -n 's/^.define CVT_VERSION "\(.*\)"/\1/p' cmodel/cvt.h)
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes $(WERROR)
COMPILE   = $(CC) -std=c11 $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP
CVTSIM   := $(BUILD)/bin/cvtsim
SHARE    := $(BUILD)/share/cvtsim
UNITS    := $(shell grep -oP '\bUNIT\(\K\w+(?=\))' cmodel/units/list.h)

# Set-up may install the compiler, so what follows it runs in a make of its own.
PARALLEL := --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

MAKEFLAGS += --no-builtin-rules
.SECONDEXPANSION:
.DELETE_ON_ERROR:
.PHONY: all run vectors install dist clean help

all: $(CVTSIM) $(BUILD)/lib/libcvt.a $(BUILD)/lib/libcvt.so ## the command and the libraries

include $(wildcard cmodel/*.mk harness/*.mk harness/*/*.mk docs/*/*.mk tests/*.mk tests/*/*.mk)
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)

run: ## set up, build, and drive the conformance suite through every unit
	@.ci/setup run
	@echo "Building, which takes a few minutes the first time..." && $(MAKE) -s $(PARALLEL) all
	for unit in $(UNITS); do $(CVTSIM) sim $$unit --vectors vectors/$$unit || exit; done

vectors: all ## write the conformance suite again
	rm -rf $(UNITS:%=vectors/%)
	$(CVTSIM) gen --publish vectors

# What the manual links to outside docs/. It is installed with the manual, so that the links hold.
OPEN  := (
LINKED = $(wildcard $(sort $(shell grep -oh ']$(OPEN)[.][.]/[-./_[:alnum:]]*' docs/*.md | cut -c6-; \
                                   grep -soh ']$(OPEN)[-./_[:alnum:]]*' *.md | cut -c3-)))
PACK   := tar --create --file=- --dereference --hard-dereference
UNPACK := tar --extract --file=- --no-same-owner --directory

# The command finds its data at ../share/cvtsim, in the build tree as when installed.
install: export ROOT = $(DESTDIR)$(PREFIX)
install: export PREFIX := $(PREFIX)
install: all explorer ## copy everything to PREFIX, under DESTDIR
	install -D -m 755 $(CVTSIM) "$$ROOT/bin/cvtsim"
	install -D -m 644 -t "$$ROOT/include" cmodel/cvt.h
	install -D -m 644 -t "$$ROOT/lib" $(BUILD)/lib/libcvt.a $(BUILD)/lib/$(SONAME)
	ln -sf $(SONAME) "$$ROOT/lib/libcvt.so"
	install -d "$$ROOT/lib/pkgconfig" "$$ROOT/share/cvtsim" "$$ROOT/share/doc/cvtsim"
	{ printf 'prefix=%s\n' "$$PREFIX" | sed 's/[ \\"'\''#]/\\&/g'; \
	  sed 's/@VERSION@/$(VERSION)/' cmodel/cvt.pc.in; } > "$$ROOT/lib/pkgconfig/cvt.pc"
	install -D -m 644 -t "$$ROOT/share/man/man1" docs/cvtsim.1
	$(PACK) $(sort docs LICENSE $(wildcard *.md) $(LINKED)) | $(UNPACK) "$$ROOT/share/doc/cvtsim"
	$(PACK) -C $(SHARE) . | $(UNPACK) "$$ROOT/share/cvtsim"
	chmod -R u+w,go-w,a+rX "$$ROOT/lib/pkgconfig/cvt.pc" "$$ROOT/share/cvtsim" "$$ROOT/share/doc/cvtsim"

dist: ## a source archive of the last commit
	@mkdir -p $(BUILD)
	git archive --prefix=cvtsim-$(VERSION)/ -o $(BUILD)/cvtsim-$(VERSION).tar.gz HEAD

clean: ## remove the build folder
	rm -rf $(BUILD)

help: ## this list
	@sed -n 's/^\([a-z0-9-]*\):.*## \(.*\)/\1\t\2/p' $(MAKEFILE_LIST) | expand -t 18
