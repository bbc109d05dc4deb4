package fastly

import (
	"archive/tar"
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"crypto/sha512"
	"encoding/hex"
	"errors"
	"io"
	"maps"
	"slices"

	sdk "github.com/fastly/go-fastly/v16/fastly"

	"github.com/unnest/terraform-provider-unnest/internal/api"
)

// maxUnpackedBytes is well above what Fastly lets a package hold.
const maxUnpackedBytes = 512 << 20

// PackageHashes identify a Compute package. Both are SHA-512, and empty if unknown.
type PackageHashes struct {
	Archive string
	// Files covers the files' contents in the order of their names, so that packing again keeps it.
	Files string
}

// Same reports whether two packages are known to hold the same.
func (h PackageHashes) Same(other PackageHashes) bool {
	return h.Archive != "" && h.Archive == other.Archive || h.Files != "" && h.Files == other.Files
}

// HashPackage computes what Fastly would. Whether the archive is a valid one is left to Fastly.
func HashPackage(archive []byte) PackageHashes {
	sum := sha512.Sum512(archive)
	return PackageHashes{Archive: hex.EncodeToString(sum[:]), Files: hashFiles(archive)}
}

func hashFiles(archive []byte) string {
	unzipped, err := gzip.NewReader(bytes.NewReader(archive))
	if err != nil {
		return ""
	}
	files := map[string][]byte{}
	for entries := tar.NewReader(io.LimitReader(unzipped, maxUnpackedBytes)); ; {
		entry, err := entries.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil && entry.Typeflag == tar.TypeReg {
			files[entry.Name], err = io.ReadAll(entries)
		}
		if err != nil {
			return ""
		}
	}
	sum := sha512.New()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		sum.Write(files[name])
	}
	return hex.EncodeToString(sum.Sum(nil))
}

// Package returns the hashes of a version's package, which are empty if it has none.
func (c *Client) Package(ctx context.Context, in VersionID) (hashes PackageHashes, err error) {
	err = c.read(ctx, func(ctx context.Context, x *exchange) error {
		got, err := x.GetPackage(ctx, &sdk.GetPackageInput{ServiceID: in.Service.ID(), ServiceVersion: in.Number})
		if err == nil && got != nil && got.Metadata != nil {
			hashes = hashesFrom(got.Metadata)
		}
		return err
	})
	if errors.Is(err, api.ErrNotFound) {
		return PackageHashes{}, nil
	}
	return hashes, err
}

// UploadPackage replaces a draft's package.
func (c *Client) UploadPackage(ctx context.Context, in VersionID, archive []byte) (hashes PackageHashes, err error) {
	err = c.write(ctx, in.Service.ID(), func(ctx context.Context, x *exchange) error {
		got, err := x.UpdatePackage(ctx, &sdk.UpdatePackageInput{ServiceID: in.Service.ID(), ServiceVersion: in.Number, PackageContent: archive})
		if err != nil || got == nil || got.Metadata == nil {
			return cmp.Or(err, errIncomplete)
		}
		hashes = hashesFrom(got.Metadata)
		return nil
	})
	return hashes, err
}

func hashesFrom(got *sdk.PackageMetadata) PackageHashes {
	return PackageHashes{Archive: sdk.ToValue(got.HashSum), Files: sdk.ToValue(got.FilesHash)}
}
