package config

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"io"
)

// packedPrefix is how gzip's header begins in base64. No YAML configuration begins like that.
const packedPrefix = "H4sI"

// Pack compresses a configuration into text that Parse also reads, for places that are too small for the YAML.
func Pack(text []byte) string {
	var packed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // The level is valid, and a buffer takes every write.
	_, _ = writer.Write(text)
	_ = writer.Close()
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}

// Unpack undoes Pack, and leaves other text as it is. It stops just past the limit.
func Unpack(text []byte, limit int64) ([]byte, error) {
	if !bytes.HasPrefix(text, []byte(packedPrefix)) {
		return text, nil
	}
	reader, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(text)))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(reader, limit+1))
}
