package commits

// This file reads the date of --since. git's own reading never fails: it takes "7d" for the 7th of the month, and what
// it does not understand for the present time.

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// parseSince reads a date or a span of time back from now. A day, a month or a year counts from its start.
func parseSince(given string, now time.Time) (time.Time, error) {
	text := strings.Join(strings.Fields(given), " ")
	for _, layout := range dateLayouts() {
		if date, err := time.ParseInLocation(layout, text, now.Location()); err == nil {
			return date, nil
		}
	}
	if seconds, err := strconv.ParseInt(strings.TrimPrefix(text, "@"), 10, 64); err == nil && len(text) >= 10 {
		if date := time.Unix(seconds, 0); date.Before(now) {
			return date, nil
		}
	}
	if date, ok := backFrom(now, strings.ToLower(text)); ok {
		return date, nil
	}
	const forms = `2024-05-01, "2024-05-01 14:30", 7d or "3 weeks ago"`
	return time.Time{}, fmt.Errorf("%q is not a date, or could mean several; give one such as %s", given, forms)
}

// dateLayouts has no form that starts with the number of a day or a month and goes on with the other.
func dateLayouts() []string {
	layouts := []string{
		"2006", "2006-1", "2006/1", "Jan 2006", "January 2006", time.RFC1123Z, "Mon, 2 Jan 2006 15:04:05 -0700",
		"Mon Jan 2 15:04:05 2006 -0700", time.ANSIC,
	}
	days := []string{
		"2006-1-2", "2006/1/2", "2006.1.2", "20060102", "2 Jan 2006", "2 January 2006",
		"Jan 2 2006", "Jan 2, 2006", "January 2 2006", "January 2, 2006",
	}
	for _, day := range days {
		layouts = append(layouts, day)
		for _, clock := range []string{" 15:04", " 15:04:05", "T15:04", "T15:04:05"} {
			for _, zone := range []string{"", "Z07:00", "Z0700", " Z07:00", " Z0700"} {
				layouts = append(layouts, day+clock+zone)
			}
		}
	}
	return layouts
}

// backFrom reads words such as "yesterday", "last friday", "7d", "2.weeks.ago" and "1 year 2 months ago".
func backFrom(now time.Time, text string) (time.Time, bool) {
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, now.Location())
	named := map[string]time.Time{"now": now, "today": today, "midnight": today, "yesterday": today.AddDate(0, 0, -1)}
	for back := 1; back <= 7; back++ {
		day := today.AddDate(0, 0, -back)
		weekday := strings.ToLower(day.Weekday().String())
		named[weekday], named["last "+weekday] = day, day
	}
	if date, isNamed := named[text]; isNamed {
		return date, true
	}

	span := regexp.MustCompile(`^(\d{1,6}|(?:an?|one|last)\b)[ .]?([a-z]+)[ .,]*`)
	date, isValid := now, text != ""
	for isValid && text != "" {
		match := span.FindStringSubmatch(text)
		if match == nil {
			return date, text == "ago" && date.Before(now)
		}
		count, err := strconv.Atoi(match[1])
		if err != nil {
			count = 1
		}
		date, isValid = subtract(date, count, match[2])
		text = text[len(match[0]):]
	}
	return date, isValid
}

// subtract does not know "m", which some take for minutes and others for months.
func subtract(date time.Time, count int, unit string) (earlier time.Time, isUnit bool) {
	switch strings.TrimSuffix(unit, "s") {
	case "", "sec", "second":
		return date.Add(-time.Duration(count) * time.Second), true
	case "min", "minute":
		return date.Add(-time.Duration(count) * time.Minute), true
	case "h", "hr", "hour":
		return date.Add(-time.Duration(count) * time.Hour), true
	case "d", "day":
		return date.AddDate(0, 0, -count), true
	case "w", "wk", "week":
		return date.AddDate(0, 0, -7*count), true
	case "mo", "month":
		return date.AddDate(0, -count, 0), true
	case "y", "yr", "year":
		return date.AddDate(-count, 0, 0), true
	default:
		return date, false
	}
}
