package main

// This file rewrites what kong would not take as grep does: an -n without a number, also among other letters as in -rn,
// and a pattern that starts with a dash after an -e.

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

func withGrepHabits(args []string) []string {
	start := slices.Index(args, "grep")
	if start < 0 || !isCommand(args, start) {
		return args
	}
	letters := regexp.MustCompile(`^-(?:[FiwvcolrREHn]+e?|e)$`)
	rewritten := slices.Clone(args[:start+1])
	for i := start + 1; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--":
			return append(rewritten, args[i:]...)
		case !letters.MatchString(arg):
			rewritten = append(rewritten, arg)
		case strings.HasSuffix(arg, "e") && i+1 < len(args):
			i++
			rewritten = append(rewritten, flagsOf(strings.TrimSuffix(arg, "e"))...)
			rewritten = append(rewritten, "--regexp="+args[i])
		case strings.HasSuffix(arg, "n") && isLimit(args[start+1:i], args[i+1:]):
			rewritten = append(rewritten, flagsOf(arg)...)
			rewritten = append(rewritten, "-n")
		default:
			rewritten = append(rewritten, flagsOf(arg)...)
		}
	}
	return rewritten
}

// isCommand reports whether only flags and their values stand before an argument.
func isCommand(args []string, position int) bool {
	for i, arg := range args[:position] {
		mayBeValue := i > 0 && strings.HasPrefix(args[i-1], "-") && args[i-1] != "--json"
		if !strings.HasPrefix(arg, "-") && !mayBeValue {
			return false
		}
	}
	return true
}

// flagsOf makes a flag of each letter but n.
func flagsOf(letters string) []string {
	var flags []string
	for _, letter := range strings.NewReplacer("-", "", "n", "", "R", "r").Replace(letters) {
		flags = append(flags, "-"+string(letter))
	}
	return flags
}

// isLimit takes the arguments before and after an -n. A number after it is the pattern if there is no other.
func isLimit(before, after []string) bool {
	if len(after) == 0 {
		return false
	}
	_, err := strconv.Atoi(after[0])
	mayBePattern := func(arg string) bool { return !strings.HasPrefix(arg, "-") || arg == "-e" || arg == "--" }
	return err == nil && slices.ContainsFunc(slices.Concat(before, after[1:]), mayBePattern)
}
