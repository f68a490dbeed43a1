package rig

// This file plays an agent that keeps one "vidx mcp" busy for long, and reads from Linux's /proc what that costs.

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// sessionFiles is how many files a session edits in turn.
const sessionFiles = 20

// Session is a client of "vidx mcp" that edits a file before each call.
type Session struct {
	tree   Tree
	client *sdk.ClientSession
	pid    int
	calls  int
}

// StartSession writes the session's files into a tree, indexes them and starts the server. The caller closes it.
func StartSession(ctx context.Context, tree Tree) (*Session, error) {
	s := &Session{tree: tree}
	for file := range sessionFiles {
		if _, err := s.edit(file, "first"); err != nil {
			return nil, err
		}
	}
	if _, err := tree.Run("vidx", "sync"); err != nil {
		return nil, err
	}
	server := tree.Command("vidx", "mcp")
	client := sdk.NewClient(&sdk.Implementation{Name: "rig"}, nil)
	var err error
	s.client, err = client.Connect(ctx, &sdk.CommandTransport{Command: server}, nil)
	if err != nil {
		return nil, err
	}
	s.pid = server.Process.Pid
	return s, nil
}

// Close ends the server.
func (s *Session) Close() error { return s.client.Close() }

// edit gives the one function of a file a new name. The files are in Python, whose parser holds memory outside of Go.
func (s *Session) edit(file int, function string) (path string, err error) {
	path = fmt.Sprintf("f%d.py", file)
	return path, s.tree.Write(path, fmt.Sprintf("def %s(x):\n    return x + %d\n", function, file))
}

// Work makes so many calls, going through the tools in turn. It fails unless each answer shows the edit before it.
func (s *Session) Work(ctx context.Context, calls int) error {
	for range calls {
		s.calls++
		function := fmt.Sprintf("edit%dth", s.calls)
		path, err := s.edit(s.calls%sessionFiles, function)
		if err != nil {
			return err
		}
		search := sdk.CallToolParams{Name: "search", Arguments: map[string]any{"query": function}}
		turns := []sdk.CallToolParams{
			search, {Name: "show", Arguments: map[string]any{"target": path + ":1"}},
			search, {Name: "outline", Arguments: map[string]any{"path": path}},
		}
		if err := s.call(ctx, &turns[s.calls%len(turns)], function); err != nil {
			return fmt.Errorf("call %d: %w", s.calls, err)
		}
	}
	return nil
}

func (s *Session) call(ctx context.Context, params *sdk.CallToolParams, want string) error {
	result, err := s.client.CallTool(ctx, params)
	if err != nil {
		return err
	}
	answer := fmt.Sprint(result.Content[0])
	if result.IsError || !strings.Contains(answer, want) {
		return fmt.Errorf("the answer of %s lacks %s: %s", params.Name, want, answer)
	}
	return nil
}

// Usage is what the server holds between two calls.
type Usage struct {
	Descriptors int
	MappedFiles int // of the index
	Resident    int // in bytes
}

// Usage returns what the process that answers the calls holds now.
func (s *Session) Usage() (Usage, error) {
	children, err := Children(s.pid)
	if err != nil || len(children) != 1 {
		return Usage{}, errors.Join(err, fmt.Errorf("the server has the child processes %v", children))
	}
	return usageOf(children[0])
}

func usageOf(pid int) (Usage, error) {
	process := "/proc/" + strconv.Itoa(pid)
	descriptors, descriptorsErr := os.ReadDir(process + "/fd")
	maps, mapsErr := os.ReadFile(process + "/maps")
	memory, memoryErr := os.ReadFile(process + "/statm")
	var allPages, residentPages int
	_, scanErr := fmt.Sscan(string(memory), &allPages, &residentPages)
	usage := Usage{
		Descriptors: len(descriptors),
		MappedFiles: strings.Count(string(maps), "/.git/vidx/"),
		Resident:    residentPages * os.Getpagesize(),
	}
	return usage, errors.Join(descriptorsErr, mapsErr, memoryErr, scanErr)
}

// Children returns the ids of the processes that a process has started, and has not yet waited for.
func Children(pid int) ([]int, error) {
	listed, err := Tree{Env: os.Environ()}.Run("ps", "-A", "-o", "pid=", "-o", "ppid=")
	var children []int
	for line := range strings.Lines(listed) {
		var child, parent int
		if _, scanErr := fmt.Sscan(line, &child, &parent); scanErr == nil && parent == pid {
			children = append(children, child)
		}
	}
	return children, err
}
