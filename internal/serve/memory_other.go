//go:build !linux

package serve

func unmapStartupCode() {}
