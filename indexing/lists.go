package indexing

import "reflect"

// withLists returns an answer in which no list is nil, which JSON would print as null.
func withLists[T any](answer T, err error) (T, error) {
	fillLists(reflect.ValueOf(&answer).Elem())
	return answer, err
}

func fillLists(v reflect.Value) {
	if !v.CanSet() {
		return // It is a nil pointer's target, or the inside of a time.
	}
	switch v.Kind() {
	case reflect.Pointer:
		fillLists(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			fillLists(v.Field(i))
		}
	case reflect.Slice:
		if v.IsNil() {
			v.Set(reflect.MakeSlice(v.Type(), 0, 0))
		}
		for i := range v.Len() {
			fillLists(v.Index(i))
		}
	}
}
