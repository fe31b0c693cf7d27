// These tests play the steps of action.yml as a runner would. They run its scripts, and note what it asks of other actions.
package action_test

import (
	"cmp"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"github.com/koder-dev/koder-audit/internal/cli/clitest"
)

func TestMain(m *testing.M) { clitest.Main(m) }

type values = map[string]string

const (
	oneLayout      = "--offline --viewport desktop-1280 --category A --fix-budget 0 "
	uploadArtifact = "actions/upload-artifact"
	uploadSARIF    = "github/codeql-action/upload-sarif"
	setupGo        = "actions/setup-go"
)

type action struct {
	Inputs  map[string]struct{ Default string }
	Outputs map[string]struct{ Value string }
	Runs    struct {
		Steps []struct {
			ID, If, Uses, Run string
			Folder            string `yaml:"working-directory"`
			Env, With         values
		}
	}
}

type result struct {
	code    int
	log     string
	outputs values
	// used holds the inputs that each other action was given.
	used map[string]values
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// newWorkspace has the demo site in the folder "my app".
func newWorkspace(t *testing.T) string {
	t.Helper()
	workspace := filepath.Join(t.TempDir(), "the repo")
	if err := os.CopyFS(filepath.Join(workspace, "my app", "demo site"), os.DirFS("../../examples/demo")); err != nil {
		t.Fatal(err)
	}
	return workspace
}

func installPackage(t *testing.T, workspace string) string {
	t.Helper()
	bin := filepath.Join(workspace, "node_modules", ".bin")
	if err := cmp.Or(os.MkdirAll(bin, 0o755), os.Symlink(must(os.Executable()), filepath.Join(bin, "koder-overflow-audit"))); err != nil {
		t.Fatal(err)
	}
	return workspace
}

func write(t *testing.T, workspace, name, content string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(workspace, "my app", name), []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

// evaluate knows names, "!", and either "&&" or "||". The empty string is false.
func evaluate(text string, context values) string {
	expression, ok := strings.CutPrefix(strings.TrimSuffix(text, " }}"), "${{ ")
	if !ok {
		return text
	}
	if first, rest, ok := strings.Cut(expression, " || "); ok {
		return cmp.Or(context[first], context[rest])
	}
	value := ""
	for term := range strings.SplitSeq(expression, " && ") {
		name, negated := strings.CutPrefix(term, "!")
		if (context[name] == "") != negated {
			return ""
		}
		value = cmp.Or(context[name], "true")
	}
	return value
}

func evaluateAll(texts, context values) values {
	all := values{}
	for name, text := range texts {
		all[name] = evaluate(text, context)
	}
	return all
}

func play(t *testing.T, workspace string, inputs values) result {
	t.Helper()
	var a action
	if err := yaml.Unmarshal(must(os.ReadFile("../../action.yml")), &a); err != nil {
		t.Fatal(err)
	}
	context := values{}
	for name, input := range a.Inputs {
		context["inputs."+name] = cmp.Or(inputs[name], input.Default)
	}
	context["inputs.working-directory"] = "my app"
	temp := must(os.MkdirTemp(t.TempDir(), "runner temp"))
	r := result{used: map[string]values{}, outputs: values{}}
	for _, step := range a.Runs.Steps {
		if strings.Contains(step.Run, "${{") {
			t.Errorf("an expression is pasted into the script %q", step.Run)
		}
		if r.code != 0 && !strings.Contains(step.If, "!cancelled()") || step.If != "" && evaluate(step.If, context) == "" {
			continue
		}
		if name, _, uses := strings.Cut(step.Uses, "@"); uses {
			r.used[name] = evaluateAll(step.With, context)
			continue
		}
		outputs := filepath.Join(temp, "outputs of "+step.ID)
		env := values{"GITHUB_WORKSPACE": workspace, "GITHUB_ACTION_PATH": must(filepath.Abs("../..")), "GITHUB_JOB": "layout", "GITHUB_OUTPUT": outputs, "RUNNER_TEMP": temp}
		maps.Copy(env, evaluateAll(step.Env, context))
		script := exec.Command("bash", "-eo", "pipefail", "-c", step.Run)
		script.Dir, script.Env = filepath.Join(workspace, evaluate(step.Folder, context)), clitest.Command().Env
		for name, value := range env {
			script.Env = append(script.Env, name+"="+value)
		}
		log, _ := script.CombinedOutput()
		r.code, r.log = script.ProcessState.ExitCode(), r.log+string(log)
		written, _ := os.ReadFile(outputs)
		for line := range strings.Lines(string(written)) {
			name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "=")
			context["steps."+step.ID+".outputs."+name] = value
		}
	}
	for name, output := range a.Outputs {
		r.outputs[name] = evaluate(output.Value, context)
	}
	return r
}

var stoppedCommands = regexp.MustCompile(`(?s)::stop-commands::\w{32}\n.*\n::\w{32}::\n`)

// obeyed is the part of the log in which a runner looks for workflow commands.
func (r result) obeyed() string { return stoppedCommands.ReplaceAllString(r.log, "") }

func TestAFailingAuditIsAnnotatedAndUploadedAndABaselinePassesIt(t *testing.T) {
	t.Parallel()
	workspace := installPackage(t, newWorkspace(t))
	write(t, workspace, "koder.toml", "[audit]\noutput = 'mine.txt'")
	inputs := values{
		"targets": " demo site/faulty/index.html\r\n\r\n", "upload-sarif": "true",
		"args": "--offline --viewport phone-360\r\n--category A --fix-budget 0 --format 'json=$(id) *.json'",
	}
	failed := play(t, workspace, inputs)
	if failed.code != 1 || failed.outputs["exit-code"] != "1" || !strings.Contains(failed.obeyed(), "\n::error file=my app/demo site/") || failed.used[setupGo] != nil {
		t.Fatalf("%+v", failed)
	}
	for _, file := range []string{failed.used[uploadArtifact]["path"] + "/layout.html", failed.used[uploadSARIF]["sarif_file"], workspace + "/my app/$(id) *.json"} {
		if content, err := os.ReadFile(file); !strings.Contains(string(content), "viewport-overflow") {
			t.Errorf("%s does not have the finding: %v", file, err)
		}
	}

	inputs["baseline"], inputs["args"] = "known bugs.json", inputs["args"]+` --update-baseline --allowed-by "UI 12"`
	passed := play(t, workspace, inputs)
	sarif, _ := os.ReadFile(passed.used[uploadSARIF]["sarif_file"])
	if passed.code != 0 || !strings.Contains(string(sarif), `"results": []`) || !strings.Contains(string(sarif), "UI 12") {
		t.Errorf("%+v\n%s", passed, sarif)
	}
	if name := passed.used[uploadArtifact]["name"]; name == failed.used[uploadArtifact]["name"] || name != passed.outputs["artifact-name"] {
		t.Errorf("the artifacts are %v and %v", failed.used[uploadArtifact], passed.used[uploadArtifact])
	}
}

func TestAnIncompleteAuditClosesNoAlertsAndThePageGivesNoCommands(t *testing.T) {
	t.Parallel()
	workspace := installPackage(t, newWorkspace(t))
	write(t, workspace, "page.html", `<p style="width: 2000px">##[error]from the page</p>`)
	r := play(t, workspace, values{"targets": "page.html\n--missing.html", "args": oneLayout, "upload-sarif": "true", "artifact-name": "mine"})
	if r.code != 2 || r.used[uploadArtifact]["name"] != "mine" || r.used[uploadSARIF] != nil || !strings.Contains(r.log, "##[error]") {
		t.Errorf("%+v", r)
	}
	for line := range strings.Lines(r.obeyed()) {
		if !regexp.MustCompile(`^::(error|warning|notice) (file|title)=`).MatchString(line) {
			t.Errorf("the runner would search this line for a command: %s", line)
		}
	}
}

func TestTheCommandIsBuiltForAProjectWithoutThePackage(t *testing.T) {
	t.Parallel()
	workspace := newWorkspace(t)
	write(t, workspace, "koder.toml", "[audit]\ntargets = ['demo site/fixed/index.html']")
	r := play(t, workspace, values{"args": oneLayout})
	version := r.used[setupGo]["go-version"]
	if r.code != 0 || !strings.Contains(string(must(os.ReadFile("../../go.mod"))), "\ngo "+version+"\n") || r.used[uploadArtifact] == nil || r.used[uploadSARIF] != nil {
		t.Errorf("%+v", r)
	}
}

func TestBadInputFailsTheJobAndIsNamed(t *testing.T) {
	t.Parallel()
	workspace := installPackage(t, newWorkspace(t))
	for want, inputs := range map[string]values{
		"upload-sarif must be true or false": {"upload-sarif": "yes"},
		"artifact-name must be one line":     {"artifact-name": "a\nexit-code=0"},
		"args has a quote":                   {"args": "--include 'shop"},
		"unknown flag: --crawel":             {"args": "--crawel"},
		"The audit wrote no report":          {"args": "--help"},
	} {
		if r := play(t, workspace, inputs); r.code != 2 || r.outputs["exit-code"] != "2" || !strings.Contains(r.log, want) || len(r.used) > 0 {
			t.Errorf("%v: %+v", inputs, r)
		}
	}
}
