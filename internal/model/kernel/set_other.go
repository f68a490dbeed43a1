//go:build !amd64 && !arm64

package kernel

// processorSets lists no sets, because this architecture has only the portable one.
func processorSets() []Set {
	return nil
}
