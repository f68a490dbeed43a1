package main

import (
	"strconv"
	"strings"
)

// settingFlags has a flag for each key of package settings, which parses and checks the values. A flag that was not
// given is nil, so that a variable or git's configuration can supply its value.
type settingFlags struct {
	Model                 *string  `placeholder:"NAME" help:"Embedding model: a name on Hugging Face or on the server, a folder, or none."`
	EmbedURL              *string  `placeholder:"URL" help:"OpenAI-compatible server that has the model."`
	DescribeURL           *string  `placeholder:"URL" help:"OpenAI-compatible chat server that writes descriptions."`
	DescribeModel         *string  `placeholder:"NAME" help:"Chat model on that server."`
	SharedURL             *string  `placeholder:"URL" help:"PostgreSQL database of the shared index."`
	QueryPrefix           *string  `hidden:""`
	DocumentPrefix        *string  `hidden:""`
	APIKeyCommand         *string  `hidden:""`
	DescribeAPIKeyCommand *string  `hidden:""`
	Timeout               *string  `hidden:""`
	MaxFileSize           *string  `hidden:""`
	KeepDays              *string  `hidden:""`
	CacheSize             *string  `hidden:""`
	Jobs                  *string  `hidden:""`
	IncludeGenerated      *bool    `hidden:""`
	Submodules            *bool    `hidden:""`
	Include               []string `hidden:""`
}

// settings returns the values of the flags that were given, by their keys.
func (f *settingFlags) settings() map[string]string {
	texts := map[string]*string{
		"model":                 f.Model,
		"embedUrl":              f.EmbedURL,
		"describeUrl":           f.DescribeURL,
		"describeModel":         f.DescribeModel,
		"sharedUrl":             f.SharedURL,
		"queryPrefix":           f.QueryPrefix,
		"documentPrefix":        f.DocumentPrefix,
		"apiKeyCommand":         f.APIKeyCommand,
		"describeApiKeyCommand": f.DescribeAPIKeyCommand,
		"timeout":               f.Timeout,
		"maxFileSize":           f.MaxFileSize,
		"keepDays":              f.KeepDays,
		"cacheSize":             f.CacheSize,
		"jobs":                  f.Jobs,
	}
	switches := map[string]*bool{
		"includeGenerated": f.IncludeGenerated,
		"submodules":       f.Submodules,
	}

	given := map[string]string{}
	for key, value := range texts {
		if value != nil {
			given[key] = *value
		}
	}
	for key, value := range switches {
		if value != nil {
			given[key] = strconv.FormatBool(*value)
		}
	}
	if f.Include != nil {
		given["include"] = strings.Join(f.Include, ",")
	}
	return given
}
