package fastly

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/unnest/terraform-provider-unnest/internal/api/fastly"
	"github.com/unnest/terraform-provider-unnest/internal/arguments"
	"github.com/unnest/terraform-provider-unnest/internal/lifecycle"
)

const attrFilename = "package.0.filename"

func packageSchema() *schema.Schema {
	return arguments.Block("The code of a Compute service. Without it, a new version keeps the package that it has.", map[string]*schema.Schema{
		"filename": {Type: schema.TypeString, Required: true, Description: "The path of the package, a `.tar.gz` file. It is read at apply."},
		"source_code_hash": {
			Type: schema.TypeString, Optional: true,
			Description: "Any hash of the package, such as `filesha512(filename)`. A plan notices a new package only through this or a new `filename`.",
		},
	})
}

// readPackage returns nil if there is no package block.
func readPackage(change arguments.Change) ([]byte, error) {
	planned := arguments.Planned(change)
	if !planned.Has("package") {
		return nil, nil
	}
	archive, err := os.ReadFile(planned.String(attrFilename))
	if err == nil && len(archive) == 0 {
		err = errors.New(planned.String(attrFilename) + " is empty")
	}
	if err != nil {
		return nil, &lifecycle.Problem{Summary: "The package cannot be read", Detail: fmt.Sprintf("Build it, or correct filename: %v.", err), Attribute: "package"}
	}
	return archive, nil
}

// previewPackage only warns, since the apply itself may build the file.
func previewPackage(ctx context.Context, diff *schema.ResourceDiff) {
	if diff.NewValueKnown(attrFilename) {
		lifecycle.Preview(ctx, func(context.Context) error {
			_, err := readPackage(diff)
			return err
		})
	}
}

func checkTakesPackage(service fastly.Service) error {
	if service.Type != fastly.TypeVCL {
		return nil
	}
	return &lifecycle.Problem{
		Summary:   "Only a Compute service has a package",
		Detail:    fmt.Sprintf(`Service %s is a VCL service. Remove the package block, or give the service type = "compute".`, service.ID.ID()),
		Attribute: "package",
	}
}

func (a account) needsUpload(ctx context.Context, st standing, archive []byte) (bool, error) {
	if archive == nil {
		return false, nil
	}
	if err := checkTakesPackage(st.Service); err != nil || st.shown().Number == 0 {
		return true, err
	}
	current, err := a.client.Package(ctx, st.shown())
	return !current.Same(fastly.HashPackage(archive)), err
}

func (a account) upload(ctx context.Context, draft fastly.VersionID, archive []byte) error {
	stored, err := a.client.UploadPackage(ctx, draft, archive)
	if err == nil {
		letReadsCatchUp(ctx, func() (bool, error) {
			shown, err := a.client.Package(ctx, draft)
			return shown == stored, err
		})
	}
	return err
}

// packageDrift returns the hash of the live package, if it is not that of the version that state
// last saw active. A locked version never changes, so an ordinary refresh reads no package.
func (a account) packageDrift(ctx context.Context, st standing, lastActive int) (hash string, err error) {
	if st.active == 0 || st.active == lastActive {
		return "", nil
	}
	var was fastly.PackageHashes
	now, err := a.client.Package(ctx, st.at(st.active))
	if err == nil && lastActive != 0 {
		was, err = a.client.Package(ctx, st.at(lastActive))
	}
	if err != nil || now.Same(was) {
		return "", err
	}
	return cmp.Or(now.Archive, now.Files, "none"), nil
}

func savePackageDrift(d *schema.ResourceData, hash string) error {
	if hash == "" {
		return nil
	}
	return d.Set("package", []any{map[string]any{"filename": d.Get(attrFilename), "source_code_hash": hash}})
}
