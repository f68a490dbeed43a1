package catalog

import (
	"slices"
	"testing"

	"github.com/RoaringBitmap/roaring/v2"
)

func TestEveryDamagedByteOfASetIsNoticed(t *testing.T) {
	want := roaring.BitmapOf(1, 2, 3, 4, 5, 6, 9, 70_000)
	value, err := set{want}.Value()
	data, _ := value.([]byte)
	got := set{roaring.New()}
	if err != nil || got.Scan(data) != nil || !got.Equals(want) {
		t.Fatal(got, err)
	}
	for i := range data {
		flipped := slices.Clone(data)
		if flipped[i] ^= 1; got.Scan(flipped) == nil || got.Scan(data[:i]) == nil {
			t.Errorf("damage at byte %d passed", i)
		}
	}
}
