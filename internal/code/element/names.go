package element

import (
	"strings"

	"github.com/vidx/vidx/internal/code/words"
)

// SplitOwner separates a qualified name, such as "Stack<T>::push" or "Stack.prototype.push", into "Stack" and "push".
// The owner of a plain name is empty.
func SplitOwner(qualified string) (owner, name string) {
	if StartsWithAny(qualified, "\"'`[") {
		return "", strings.Trim(qualified, "\"'`")
	}
	name = WithoutTypeArguments(qualified)
	name = strings.ReplaceAll(name, "::", ".")
	name = strings.ReplaceAll(name, ".prototype.", ".")
	for _, prefix := range []string{"module.exports.", "exports.", "this.", "."} {
		name = strings.TrimPrefix(name, prefix)
	}
	dot := strings.LastIndex(name, ".")
	if dot <= 0 || dot == len(name)-1 {
		return "", name
	}
	return name[:dot], name[dot+1:]
}

// WithoutTypeArguments turns "Stack<T>::push" into "Stack::push". It leaves an operator such as "<=>" as it is.
func WithoutTypeArguments(name string) string {
	if strings.Index(name, "<") <= 0 {
		return name
	}
	var kept strings.Builder
	depth := 0
	for _, r := range name {
		switch {
		case r == '<':
			depth++
		case r == '>' && depth > 0:
			depth--
		case depth == 0:
			kept.WriteRune(r)
		}
	}
	return kept.String()
}

// OperatorName returns "operator==" for a sign, and "operator bool" for a word.
func OperatorName(operator string) string {
	operator = strings.TrimSpace(operator)
	if FirstWord(operator) != "" {
		return "operator " + operator
	}
	return "operator" + strings.Join(strings.Fields(operator), "")
}

// TagName returns "CartItem" for "cart-item", as Vue does. A name without a dash stays as it is.
func TagName(written string) string {
	parts := strings.Split(written, "-")
	if len(parts) == 1 {
		return written
	}
	for i, part := range parts {
		parts[i] = words.Capitalised(part)
	}
	return strings.Join(parts, "")
}
