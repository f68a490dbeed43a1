package main

// The suite "routes" asks vidx about each route that an application's own framework lists.

import (
	"context"
	"fmt"
	"strings"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/test/rig"
)

// routesKey names a command that prints a line for each route: its method, a URL, and its handler's file and name.
const routesKey = "bench.routes"

func (b *bench) routes(context.Context) error {
	fmt.Println("| Framework | Application | Routes | With the right handler first |")
	return b.inCheckouts([]judgedLanguage{
		{name: "django", tuning: repositories{{name: "linkding"}}, heldOut: repositories{{name: "babybuddy"}}},
		{name: "flask", tuning: repositories{{name: "microblog"}}},
		{name: "fastapi", tuning: repositories{{name: "full-stack-fastapi-template"}}},
		{name: "express", tuning: repositories{{name: "node-express-boilerplate"}}},
		{name: "rails", tuning: repositories{{name: "redmine"}}},
	}, b.scoreRoutes)
}

func (b *bench) scoreRoutes(tree rig.Tree, framework judgedLanguage, repository judgedRepository) error {
	listed, err := tree.Run("sh", "-c", tree.Try("git", "config", routesKey).Stdout)
	if err != nil {
		return err
	}
	var all, right int
	for line := range strings.Lines(listed) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		if len(fields) != 4 {
			continue // The application has printed something as it started.
		}
		found, err := rig.JSON[api.Routes](tree, "routes", "--no-tests", "-n", "1", fields[0], fields[1])
		if err != nil {
			return err
		}
		handler := api.Place{}
		if len(found.Results) > 0 && found.Results[0].Handler != nil {
			handler = *found.Results[0].Handler
		}
		all++
		if handler.Path == fields[2] && handler.Name == fields[3] {
			right++
		} else if b.misses {
			fmt.Printf("wrong %s: %s %s\n", strings.Join(fields, " "), handler.Path, handler.Symbol)
		}
	}
	fmt.Printf("| %s | %s | %d | %d |\n", framework.name, repository.name, all, right)
	return nil
}
