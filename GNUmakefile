BUILD := .build
export CHECKPOINT_DISABLE := 1
TEST_FLAGS ?= -race
TEST_PACKAGES ?= ./...
FIRST_SEED ?= 1
SEEDS ?= 300
ROUNDS ?= 3
PUBLISH ?= false

# Most tests wait on Terraform or on the emulator, so more of them than cores run at once.
GO_TEST = terraform=$$(scripts/terraform.sh) && export UNNEST_TERRAFORM="$$terraform" && echo "Testing with $$terraform" && \
	go test -count=1 -p 2 -parallel 6

.PHONY: build install dist demo test soak bench snapshot test-matrix test-install test-pulumi test-azure lint vet-platforms docs docs-check clean

build:
	scripts/build.sh build -o $(BUILD)/bin/ . ./cmd/unnest

install:
	@scripts/install.sh

dist:
	@scripts/dist.sh

demo: build
	@scripts/demo.sh

test:
	@scripts/azurite.sh
	@$(GO_TEST) -timeout 60m $(TEST_FLAGS) $(TEST_PACKAGES)

soak:
	@$(GO_TEST) -parallel 16 -timeout 0 -v -run TestEveryRunConverges ./internal/acceptance/soak -args -first-seed $(FIRST_SEED) -seeds $(SEEDS)

bench: build
	@azurerm=$$(scripts/azurerm.sh) && export UNNEST_AZURERM_DIR="$$azurerm" && \
	$(GO_TEST) -timeout 0 -run '^$$' -bench 'Azurerm/($(WORK))' -benchtime 1x -v ./internal/acceptance/bench \
		-args -provider $(CURDIR)/$(BUILD)/bin/terraform-provider-unnest -rounds $(ROUNDS) -publish=$(PUBLISH)

snapshot:
	@$(GO_TEST) ./internal/acceptance/compatibility -args -record

test-matrix:
	@scripts/test-matrix.sh

test-install:
	@$(GO_TEST) -timeout 30m -tags install ./internal/acceptance/install

test-pulumi:
	go -C tools/pulumi/cli build -o $(CURDIR)/$(BUILD)/pulumi/pulumi tool
	go -C tools/pulumi/yaml build -o $(CURDIR)/$(BUILD)/pulumi/pulumi-language-yaml tool
	go -C tools/pulumi/bridge build -o $(CURDIR)/$(BUILD)/pulumi/pulumi-resource-terraform-provider tool
	go test -count=1 -tags pulumi ./internal/acceptance/pulumi

test-azure:
	@: $${UNNEST_TEST_RESOURCE_GROUP:?names the resource group to test in; see docs/guides/real-subscription.md}
	@$(GO_TEST) -timeout 0 -v ./internal/acceptance/live -args -resource-group "$$UNNEST_TEST_RESOURCE_GROUP"

lint:
	go vet -tags install,pulumi ./...
	golangci-lint run ./...
	"$$(scripts/terraform.sh)" fmt -check -diff -recursive modules examples

vet-platforms:
	for platform in linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64; do \
		GOOS=$${platform%/*} GOARCH=$${platform#*/} go vet . ./cmd/... || exit; \
	done

docs: build
	scripts/docs.sh docs

docs-check: build
	scripts/docs.sh .build/docs
	diff -r docs .build/docs || { echo 'docs/ is out of date: run "make docs"'; exit 1; }

clean:
	rm -rf $(BUILD) dist
