package encoder

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nlpodyssey/safetensors"
	"github.com/x448/float16"

	"github.com/vidx/vidx/internal/disk/mapped"
)

// tensorReader reads the tensors of a weights file as float32. After its first
// error it reads nothing more, so a caller can read many and check err once.
type tensorReader struct {
	file safetensors.SafeTensors
	err  error
}

// floats returns a tensor, which must have at least size values, all of them finite.
func (r *tensorReader) floats(name string, size int) []float32 {
	if r.err != nil {
		return nil
	}
	values := r.find(name)
	if len(values) < size {
		r.err = fmt.Errorf("tensor %s is missing, too small or of an unknown type", name)
		return nil
	}
	if slices.ContainsFunc(values, notFinite) {
		r.err = fmt.Errorf("tensor %s holds values that are not finite", name)
		return nil
	}
	return values
}

// optionalFloats is like floats, but returns nil if the file has no such tensor.
func (r *tensorReader) optionalFloats(name string, size int) []float32 {
	if _, ok := r.file.Tensor(name); !ok {
		return nil
	}
	return r.floats(name, size)
}

// norm reads the layer norm of the named part of the model.
func (r *tensorReader) norm(part string, dim int) layerNorm {
	gain := r.floats(part+".LayerNorm.weight", dim)
	bias := r.floats(part+".LayerNorm.bias", dim)
	return layerNorm{gain: gain, bias: bias}
}

// dense is a dense layer as the file has it, with one row of weights for each output.
type dense struct {
	in      int
	weights []float32
	bias    []float32
}

// dense reads a dense layer. After an error, it returns an empty one.
func (r *tensorReader) dense(name string, in, out int) dense {
	weights := r.floats(name+".weight", in*out)
	bias := r.floats(name+".bias", out)
	if r.err != nil {
		return dense{}
	}
	return dense{in: in, weights: weights[:in*out], bias: bias[:out]}
}

// find returns a tensor's values, or nil if it is missing or of an unknown type.
func (r *tensorReader) find(name string) []float32 {
	// A model that was saved with a task head has "bert." before each name, and
	// one that was converted from TensorFlow has other names for its norms.
	tensorFlowName := strings.NewReplacer("Norm.weight", "Norm.gamma", "Norm.bias", "Norm.beta").Replace(name)
	for _, spelling := range []string{name, "bert." + name, tensorFlowName, "bert." + tensorFlowName} {
		if view, ok := r.file.Tensor(spelling); ok {
			return toFloats(view)
		}
	}
	return nil
}

// notFinite reports whether x is infinite or NaN, which are the values that do not cancel themselves.
func notFinite(x float32) bool {
	return x-x != 0
}

// toFloats returns a tensor's values as float32, or nil if its type is unknown.
func toFloats(view safetensors.TensorView) []float32 {
	data := view.Data()
	switch view.DType() {
	case safetensors.F32:
		return mapped.Cast[float32](data)
	case safetensors.F16:
		return convertEach(data, fromFloat16)
	case safetensors.BF16:
		return convertEach(data, fromBFloat16)
	case safetensors.F64:
		return convertEach(data, fromNumber[float64])
	case safetensors.I8:
		return convertEach(data, fromNumber[int8])
	case safetensors.I32:
		return convertEach(data, fromNumber[int32])
	case safetensors.I64:
		return convertEach(data, fromNumber[int64])
	default:
		return nil
	}
}

func convertEach[T mapped.Number](data []byte, convert func(T) float32) []float32 {
	stored := mapped.Cast[T](data)
	values := make([]float32, len(stored))
	for i, value := range stored {
		values[i] = convert(value)
	}
	return values
}

func fromNumber[T mapped.Number](value T) float32 {
	return float32(value)
}

func fromFloat16(bits uint16) float32 {
	return float16.Frombits(bits).Float32()
}

// fromBFloat16 widens a bfloat16, which is the upper half of a float32.
func fromBFloat16(bits uint16) float32 {
	return math.Float32frombits(uint32(bits) << 16)
}
