package questions

// This file reads three published sets of issues from clones of their repositories.

import (
	"encoding/csv"
	"encoding/json"
	"html"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/vidx/vidx/internal/test/rig"
)

// ReadIssues returns the issues about one repository. clones is a folder that has the repositories of the sets.
func ReadIssues(clones rig.Tree, repo string) ([]Report, error) {
	var all []Report
	for _, read := range []func(rig.Tree, string) ([]Report, error){readDenchmark, readDefects4J, readMultimodal} {
		issues, err := read(clones, strings.ToLower(repo))
		if err != nil {
			return nil, err
		}
		all = append(all, issues...)
	}
	return all, nil
}

// dataSet is a commit of a repository that holds data.
type dataSet struct {
	rig.Tree
	commit string
}

func openSet(clones rig.Tree, name, commit string) dataSet {
	return dataSet{clones.In(filepath.Join(clones.Dir, name)), commit}
}

// find returns the paths below a folder that match a pattern when they are in lower case.
func (s dataSet) find(folder, pattern string) ([]string, error) {
	out, err := s.Run("git", "ls-tree", "-r", "--name-only", s.commit, folder)
	var found []string
	for file := range strings.SplitSeq(out, "\n") {
		if matches, _ := path.Match(pattern, strings.ToLower(strings.TrimPrefix(file, folder))); matches {
			found = append(found, file)
		}
	}
	return found, err
}

func (s dataSet) text(file string) (string, error) {
	return s.Run("git", "cat-file", "blob", s.commit+":"+file)
}

func (s dataSet) decode(file string, unmarshal func([]byte, any) error, into any) error {
	text, err := s.text(file)
	if err != nil {
		return err
	}
	return unmarshal([]byte(text), into)
}

var (
	denchmarkTag = regexp.MustCompile(`</?denchmark-[^>]*>`)
	htmlTag      = regexp.MustCompile(`<[^>]*>`)
)

func readDenchmark(clones rig.Tree, repo string) ([]Report, error) {
	set := openSet(clones, "Denchmark_BRs", "4f40b47c")
	files, err := set.find("JSonSet/simplejson/", "*+"+repo+"/*.json")
	if err != nil {
		return nil, err
	}
	var issues []Report
	for _, file := range files {
		var record struct {
			BR struct {
				Text struct{ BRsummary, BRdescription string } `json:"BR_text"`
			}
			Commit struct {
				ID string `json:"commit_id"`
			}
		}
		if err := set.decode(file, json.Unmarshal, &record); err != nil {
			return nil, err
		}
		body := denchmarkTag.ReplaceAllString(record.BR.Text.BRdescription, " ")
		issues = append(issues, Report{Text: record.BR.Text.BRsummary + "\n" + body, Fix: record.Commit.ID})
	}
	return issues, nil
}

// readDefects4J takes the fixes from Defects4J, and the texts from LIBRO.
func readDefects4J(clones rig.Tree, repo string) ([]Report, error) {
	projects := map[string]string{
		"commons-cli": "Cli", "commons-compress": "Compress", "commons-csv": "Csv",
		"joda-time": "Time", "jsoup": "Jsoup",
	}
	project, known := projects[repo]
	if !known {
		return nil, nil
	}
	table, err := openSet(clones, "defects4j", "ca4a0ef9").text("framework/projects/" + project + "/active-bugs.csv")
	if err != nil {
		return nil, err
	}
	bugs, err := csv.NewReader(strings.NewReader(table)).ReadAll()
	if err != nil {
		return nil, err
	}
	texts := openSet(clones, "libro", "645473db")
	var issues []Report
	for _, bug := range bugs[1:] {
		id, fix := bug[0], bug[2]
		var record struct{ Title, Description string }
		if texts.decode("data/Defects4J/bug_report/"+project+"-"+id+".json", json.Unmarshal, &record) != nil {
			continue // A few bugs have no report.
		}
		body := html.UnescapeString(htmlTag.ReplaceAllString(record.Description, ""))
		issues = append(issues, Report{Text: record.Title + "\n" + body, Fix: fix})
	}
	return issues, nil
}

func readMultimodal(clones rig.Tree, repo string) ([]Report, error) {
	set := openSet(clones, "swe-bench-multimodal-tasks", "8d3ed32f")
	files, err := set.find("tasks/", "*__"+repo+"-[0-9]*/task.yaml")
	if err != nil {
		return nil, err
	}
	var issues []Report
	for _, file := range files {
		var task struct {
			Base string `yaml:"base_commit"`
		}
		if err := set.decode(file, yaml.Unmarshal, &task); err != nil {
			return nil, err
		}
		issue := Report{Base: task.Base}
		if issue.Text, err = set.text(path.Dir(file) + "/problem_statement.md"); err != nil {
			return nil, err
		}
		if issue.Patch, err = set.text(path.Dir(file) + "/gold.patch"); err != nil {
			return nil, err
		}
		issues = append(issues, issue)
	}
	return issues, nil
}
