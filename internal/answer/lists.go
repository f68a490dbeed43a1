package answer

// This file shortens and divides lists of any kind.

import (
	"fmt"
	"strings"
)

// Few joins the first few texts, and says how many more there are.
func Few(texts []string, most int) string {
	if len(texts) <= most {
		return strings.Join(texts, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(texts[:most], ", "), len(texts)-most)
}

// Runs cuts a list wherever the key changes.
func Runs[T any, K comparable](items []T, key func(T) K) [][]T {
	var runs [][]T
	start := 0
	for end := 1; end <= len(items); end++ {
		if end == len(items) || key(items[end]) != key(items[start]) {
			runs = append(runs, items[start:end:end])
			start = end
		}
	}
	return runs
}
