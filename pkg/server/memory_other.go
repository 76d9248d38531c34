//go:build !linux

package server

func unmapStartupCode() {}
