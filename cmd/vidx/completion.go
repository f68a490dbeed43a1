package main

import (
	"os"

	"github.com/alecthomas/kong"
	completion "github.com/posener/complete"
	"github.com/willabides/kongplete"
)

type completionCmd struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (completionCmd) Help() string {
	return "Example:\n\n\teval \"$(vidx completion bash)\"\n\tvidx completion fish > ~/.config/fish/completions/vidx.fish"
}

// Each script has the shell ask vidx itself, so none can fall behind the flags.
func (c *completionCmd) Run(a *app) error {
	a.printLines(map[string]string{
		"bash": "complete -o default -C vidx vidx",
		"zsh": `#compdef vidx
_vidx() { compadd -- ${(f)"$(COMP_LINE="${words[1,CURRENT]}" vidx)"} }
if [[ $funcstack[1] == _vidx ]]; then _vidx; else compdef _vidx vidx; fi`,
		"fish": `complete -c vidx -f -a '(COMP_LINE=(commandline -cp) vidx)'`,
	}[c.Shell])
	return nil
}

// complete answers a shell that asks for completions, and exits.
func complete(parser *kong.Kong) {
	if os.Getenv("COMP_LINE") != "" {
		kongplete.Complete(parser, kongplete.WithPredictor("path", completion.PredictFiles("*")))
	}
}
