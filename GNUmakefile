BUILD := .build
export CHECKPOINT_DISABLE := 1
TEST_FLAGS ?= -race
TEST_PACKAGES ?= ./...

.PHONY: build demo test lint docs docs-check clean

build:
	go build -o $(BUILD)/bin/ . ./cmd/unnest

demo: build
	@scripts/demo.sh

# Most tests wait on Terraform or on the emulator, so more of them than cores run at once.
test:
	@terraform=$$(scripts/terraform.sh) && set -x && \
	UNNEST_TERRAFORM="$$terraform" go test $(TEST_FLAGS) -count=1 -p 2 -parallel 6 -timeout 60m $(TEST_PACKAGES)

lint:
	go vet ./...
	golangci-lint run ./...
	"$$(scripts/terraform.sh)" fmt -check -diff -recursive modules examples

docs: build
	scripts/docs.sh docs

docs-check: build
	scripts/docs.sh .build/docs
	diff -r docs .build/docs || { echo 'docs/ is out of date: run "make docs"'; exit 1; }

clean:
	rm -rf $(BUILD) dist
