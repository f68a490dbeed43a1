package notebook

import (
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
)

const ran = `{"cells": [
 {"cell_type": "code", "outputs": [
   {"text": ["a ] and a \" and \"outputs\": [\n"]},
   {"data": {"image/png": "AAAA"}}
  ], "source": [
  "x = {\"outputs\": [1]}\n",
  "caf\u00e9", " = 1"
 ]},
 {"cell_type": "markdown", "attachments": {"a.png": "AAAA"}, "source": "One\r\nTwo\n"},
 {"cell_type": "code", "source": []}
], "metadata": {"kernelspec": {"language": "julia"}}}
`

func withoutOutputs(t *testing.T, text string) (kept []byte, size int64) {
	t.Helper()
	kept, size, err := ReadWithoutOutputs(iotest.OneByteReader(strings.NewReader(text)), 1000)
	if err != nil {
		t.Fatal(err)
	}
	return kept, size
}

func TestCellsAreDecodedAndKeepTheirLines(t *testing.T) {
	want := Notebook{Languages: []string{"julia"}, Cells: []Cell{
		{Type: "code", Text: "x = {\"outputs\": [1]}\ncafé = 1", Lines: []int{6, 7}},
		{Type: "markdown", Text: "One\nTwo", Lines: []int{9, 9}},
	}}
	kept, _ := withoutOutputs(t, ran)
	for _, text := range []string{ran, string(kept)} {
		got, err := Read(text)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v (%v), want %+v, from:\n%s", got, err, want, text)
		}
	}
}

func TestOutputsDoNotCount(t *testing.T) {
	kept, size := withoutOutputs(t, ran)
	longer := strings.Replace(ran, `{"data"`, strings.Repeat("{\"text\": \"AAAA\"},\n", 1000)+`{"data"`, 1)
	_, longerSize := withoutOutputs(t, longer)
	if strings.Contains(string(kept), "AAAA") || size != longerSize {
		t.Errorf("the sizes are %d and %d, and this is left:\n%s", size, longerSize, kept)
	}
}

func TestFormat3(t *testing.T) {
	got, err := Read(`{"worksheets": [{"cells": [{"cell_type": "code", "input": ["x = 1"]}]}]}`)
	if err != nil || len(got.Cells) != 1 || got.Cells[0].Text != "x = 1" {
		t.Errorf("got %+v (%v)", got, err)
	}
}

func TestOtherTextIsRefused(t *testing.T) {
	for _, text := range []string{"", "[]", `{"name": 1}`, `{"cells": 1}`, ran[:100], "<<<<<<< ours\n" + ran} {
		kept, _ := withoutOutputs(t, text)
		_, err := Read(string(kept))
		if err == nil {
			t.Errorf("%q passed for a notebook", text)
		}
	}
}
