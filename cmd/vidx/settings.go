package main

import (
	"strconv"
	"strings"
)

// settingFlags has a flag for each key of package settings, which reads the values.
type settingFlags struct {
	Model            *string  `placeholder:"NAME" help:"Embedding model: a name on Hugging Face or on the server, a folder, or none."`
	EmbedURL         *string  `placeholder:"URL" help:"OpenAI-compatible server that has the model."`
	DescribeURL      *string  `placeholder:"URL" help:"OpenAI-compatible chat server that writes descriptions."`
	DescribeModel    *string  `placeholder:"NAME" help:"Chat model on that server."`
	SharedURL        *string  `placeholder:"URL" help:"PostgreSQL database of the shared index."`
	QueryPrefix      *string  `hidden:""`
	DocumentPrefix   *string  `hidden:""`
	APIKeyCommand    *string  `hidden:""`
	Timeout          *string  `hidden:""`
	MaxFileSize      *string  `hidden:""`
	KeepDays         *string  `hidden:""`
	Jobs             *string  `hidden:""`
	IncludeGenerated *bool    `hidden:""`
	Submodules       *bool    `hidden:""`
	Include          []string `hidden:""`
}

// settings returns the flags that were given, by key.
func (f *settingFlags) settings() map[string]string {
	given := map[string]string{}
	for key, value := range map[string]*string{
		"model": f.Model, "embedUrl": f.EmbedURL, "describeUrl": f.DescribeURL, "describeModel": f.DescribeModel, "sharedUrl": f.SharedURL,
		"queryPrefix": f.QueryPrefix, "documentPrefix": f.DocumentPrefix, "apiKeyCommand": f.APIKeyCommand, "timeout": f.Timeout,
		"maxFileSize": f.MaxFileSize, "keepDays": f.KeepDays, "jobs": f.Jobs,
	} {
		if value != nil {
			given[key] = *value
		}
	}
	for key, value := range map[string]*bool{"includeGenerated": f.IncludeGenerated, "submodules": f.Submodules} {
		if value != nil {
			given[key] = strconv.FormatBool(*value)
		}
	}
	if f.Include != nil {
		given["include"] = strings.Join(f.Include, ",")
	}
	return given
}
