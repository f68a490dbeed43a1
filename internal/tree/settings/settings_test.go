package settings

import (
	"reflect"
	"strings"
	"testing"
	"time"
)

func TestPrecedence(t *testing.T) {
	t.Setenv("VIDX_MODEL", "variable")
	t.Setenv("VIDX_KEEP_DAYS", "7")
	flags := map[string]string{"model": "flag"}
	config := map[string][]string{"model": {"config"}, "keepdays": {"1"}, "jobs": {"2", "3"}}
	s, err := Load(flags, config)
	if err != nil {
		t.Fatal(err)
	}
	want := Settings{
		Model: "flag", KeepDays: 7, Jobs: 3, MaxFileSize: 2 << 20, CacheSize: 2e9, Timeout: 2 * time.Minute,
	}
	if !reflect.DeepEqual(s, want) {
		t.Errorf("got %+v, want %+v", s, want)
	}
}

func TestSpellings(t *testing.T) {
	load := func(key, value string) Settings {
		s, err := Load(map[string]string{key: value}, nil)
		if err != nil {
			t.Errorf("%s=%s: %v", key, value, err)
		}
		return s
	}
	urls := []string{"http://h:1", "http://h:1/", "http://h:1/v1", " http://h:1/v1/ ", "http://h:1/v1/embeddings"}
	for _, url := range urls {
		if got := load("embedUrl", url).EmbedURL; got != "http://h:1/v1" {
			t.Errorf("%q gives %q", url, got)
		}
	}
	const azure = "https://h/openai/deployments/small"
	for _, path := range []string{"", "/", "/embeddings", "/chat/completions"} {
		const query = "?api-version=2024-10-21"
		if got := load("embedUrl", azure+path+query).EmbedURL; got != azure+query {
			t.Errorf("an Azure URL that ends in %q gives %q", path, got)
		}
	}
	for _, size := range []string{"1048576", "1024k", "1M", "1 MiB"} {
		if got := load("maxFileSize", size).MaxFileSize; got != 1<<20 {
			t.Errorf("%q gives %d", size, got)
		}
	}
	for word, want := range map[string]bool{
		"Yes": true, "on": true, "1": true, "TRUE": true,
		"no": false, "off": false, "0": false, "": false,
	} {
		if load("submodules", word).Submodules != want {
			t.Errorf("%q is not %v", word, want)
		}
	}
}

func TestErrorsNameTheirSource(t *testing.T) {
	for key, value := range map[string]string{
		"embedUrl":    "http://me:hunter2@h",
		"describeUrl": "localhost",
		"keepDays":    "-1",
		"submodules":  "maybe",
		"include":     "../a",
		"notSecret":   "",
		"timeout":     "0",
	} {
		_, err := Load(nil, map[string][]string{strings.ToLower(key): {value}})
		if err == nil {
			t.Errorf("%s=%s was accepted", key, value)
			continue
		}
		if !strings.HasPrefix(err.Error(), "vidx."+key+": ") || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s=%s: %v", key, value, err)
		}
	}
}

func TestNotSecretComesOnlyFromConfiguration(t *testing.T) {
	t.Setenv(Variable(NotSecretKey), ".env")
	s, err := Load(nil, map[string][]string{"notsecret": {"./keys/", "/a,b/*.pem"}})
	if err != nil {
		t.Fatal(err)
	}
	if want := []string{"keys", "a,b/*.pem"}; !reflect.DeepEqual(s.NotSecret, want) || len(s.Unknown) > 0 {
		t.Errorf("got %q, and the unknown keys %q", s.NotSecret, s.Unknown)
	}
	if _, err := Load(map[string]string{NotSecretKey: ".env"}, nil); err == nil {
		t.Error("a flag was accepted")
	}
}
