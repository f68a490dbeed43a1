package main

// This file starts the engines that the embedder suite compares: vidx's encoder, and the peers in the folder peers.

import (
	"context"
	_ "embed" // for the peers' source
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"github.com/vidx/vidx/internal/model/encoder"
	"github.com/vidx/vidx/internal/model/kernel"
)

var (
	//go:embed peers/onnx_runtime.py
	onnxRuntimeSource string
	//go:embed peers/only_avx2.c
	onlyAVX2Source string
)

// An engine embeds texts, given as token ids, on one core.
type engine interface {
	embed(ctx context.Context, texts [][]int32) (embedded, error)
	Close() error
}

// embedded is an engine's answer. The vectors may have any length.
type embedded struct {
	Vectors [][]float32
	Seconds float64 // of processor time
}

// ownEngine is vidx's encoder with one set of kernels.
type ownEngine struct {
	model *encoder.Model
	set   kernel.Set
}

func (e ownEngine) embed(ctx context.Context, texts [][]int32) (embedded, error) {
	e.model.UseKernels(e.set)
	start := processorTime()
	vectors, err := e.model.EncodeAll(ctx, texts)
	return embedded{Vectors: vectors, Seconds: (processorTime() - start).Seconds()}, err
}

func (ownEngine) Close() error { return nil }

// processorTime returns what this process has used. Unlike the clock, it stands still while other programs run.
func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only for wrong arguments.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// peer is an engine in another process, which answers each line of JSON with one.
type peer struct {
	cmd     *exec.Cmd
	input   io.WriteCloser
	answers *json.Decoder
}

func startPeer(cmd *exec.Cmd) (engine, error) {
	cmd.Stderr = os.Stderr
	input, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return peer{cmd: cmd, input: input, answers: json.NewDecoder(output)}, cmd.Start()
}

func (p peer) embed(_ context.Context, texts [][]int32) (embedded, error) {
	var answer embedded
	if err := json.NewEncoder(p.input).Encode(texts); err != nil {
		return answer, err
	}
	err := p.answers.Decode(&answer)
	return answer, err
}

func (p peer) Close() error {
	return errors.Join(p.input.Close(), p.cmd.Wait())
}

// startONNX starts ONNX Runtime with one of the files of the default model.
func (b *bench) startONNX(file string, env ...string) (engine, error) {
	return startPeer(b.With(env...).Command(b.python, "-c", onnxRuntimeSource, file))
}

// startONNXWithAVX2 starts ONNX Runtime's int8 model, and hides all that is newer than AVX2 from it.
func (b *bench) startONNXWithAVX2() (engine, error) {
	if kernel.Best().Name() == "avx2" {
		return b.startONNX(int8File)
	}
	if err := b.Write("only_avx2.c", onlyAVX2Source); err != nil {
		return nil, err
	}
	const build = `cc -shared -fPIC -o only_avx2.so only_avx2.c; env LD_PRELOAD="$0" true`
	library := filepath.Join(b.Dir, "only_avx2.so")
	if _, err := b.Run("sh", "-ec", build, library); err != nil {
		return nil, fmt.Errorf("%w a Linux on x86 that can trap CPUID: %w", errMissing, err)
	}
	return b.startONNX(int8File, "LD_PRELOAD="+library)
}
