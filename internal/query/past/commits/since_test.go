package commits

import (
	"testing"
	"time"
)

func TestSinceIsReadAsItWasMeantOrRefused(t *testing.T) {
	now := time.Date(2025, time.March, 20, 12, 0, 0, 0, time.UTC) // This is a Thursday.
	for want, forms := range map[string][]string{
		"2024-05-01 00:00": {"2024-05-01", "20240501", "2024/5/1", "2024-05", "May 1, 2024", "1 may 2024", "May 2024"},
		"2024-05-01 12:30": {
			"2024-05-01 12:30", "2024-05-01T14:30:00+02:00", "2024-05-01 14:30:00 +0200", "@1714566600",
		},
		"2024-01-01 00:00": {"2024"},
		"2025-03-13 12:00": {"7d", "7 days", "7.days.ago", "1w", "a week ago", "last week", " 1 Week  ago"},
		"2024-01-20 12:00": {"1 year, 2 months ago", "1y2mo"},
		"2025-03-20 09:00": {"3h", "180 minutes ago"},
		"2025-03-19 00:00": {"yesterday", "last wednesday"},
		"": {
			"7", "3m", "01/02/2024", "1.2.2024", "2024-13-01", "2024-02-30", "240501", "202405011230", "May", "ago",
			"1.5 days", "7 days from now", "whenever", "v1.2", "7 dogs ago",
		},
	} {
		for _, given := range forms {
			date, err := parseSince(given, now)
			got := date.UTC().Format("2006-01-02 15:04")
			if err != nil {
				got = ""
			}
			if got != want {
				t.Errorf("%q gives %q (%v), want %q", given, got, err, want)
			}
		}
	}
}
