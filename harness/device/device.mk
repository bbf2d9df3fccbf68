# The device kit. The files in kit/ are not part of the command: it copies them into each kit.
.PHONY: kit
TARGET ?= sm_90

all: $(patsubst harness/device/%,$(SHARE)/%,$(wildcard harness/device/kit/*))

$(SHARE)/kit/%: harness/device/kit/%
	install -D -m 644 $< $@

kit: all ## a folder that runs the vectors on a GPU; TARGET=sm_90, gfx942 or gfx950
	$(CVTSIM) kit $(TARGET) -o $(BUILD)/kit-$(TARGET)
