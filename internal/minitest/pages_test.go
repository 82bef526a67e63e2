// Package minitest drives the WeChat mini program's pages against a real server.
package minitest

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/fairtable/fairtable/internal/butler/desk"
	"github.com/fairtable/fairtable/internal/butler/outsidetest"
	"github.com/fairtable/fairtable/internal/butler/wechat"
	"github.com/fairtable/fairtable/internal/server"
	"github.com/fairtable/fairtable/internal/server/servertest"
	"github.com/fairtable/fairtable/internal/testtool"
)

const project = "../../miniprogram"

func TestPages(t *testing.T) {
	node, err := exec.LookPath("node")
	if err == nil {
		_, err = os.Stat(filepath.Join(project, "node_modules", "miniprogram-simulate"))
	}
	if err != nil {
		testtool.Missing(t, "Node or the mini program's packages are missing; run .ci/miniprogram: %v", err)
	}
	client := &wechat.Client{URL: outsidetest.WeChat(t).URL, AppID: outsidetest.WeChatAppID, Secret: outsidetest.WeChatSecret}
	public := servertest.Start(t, server.Config{WeChat: client, Butler: desk.Config{Advisor: outsidetest.Model(t)}})
	local := servertest.Start(t, server.Config{Guests: true})

	cmd := exec.CommandContext(t.Context(), node, "--test", "--test-reporter=spec", "test/pages.test.js")
	cmd.Dir = project
	cmd.Env = append(os.Environ(), "PUBLIC_SERVER="+public.URL, "LOCAL_SERVER="+local.URL, "OPERATOR_TOKEN="+local.Operator)
	output, err := cmd.CombinedOutput()
	if t.Logf("%s", output); err != nil {
		t.Fatal(err)
	}
}
