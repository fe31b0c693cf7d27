package web

import (
	"crypto/rand"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/koder-dev/koder-audit/internal/engine/localsite"
	"github.com/koder-dev/koder-audit/plugins/ods/internal/app"
)

var (
	//go:embed page/style.css
	style string
	//go:embed page/app.js
	appScript string
)

const (
	document = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">` +
		`<title>ods-web</title><link rel="icon" href="data:,"><style>%s</style>%s<body>%s`
	maxEventBytes = 4 << 20
)

// site serves the app on the loopback interface, under a path that no other program can guess.
type site struct {
	host   *app.Host
	server *http.Server
	url    string
	// copies holds the body of each static copy that is being measured, by its name.
	copies sync.Map
}

func openSite(host *app.Host) (*site, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("cannot serve the app: %w", err)
	}
	base, routes := "/"+rand.Text()+"/", http.NewServeMux()
	s := &site{host: host, server: &http.Server{Handler: routes, ReadHeaderTimeout: time.Minute}, url: "http://" + listener.Addr().String() + base}
	routes.HandleFunc("GET "+base+"{$}", func(w http.ResponseWriter, _ *http.Request) { sendPage(w, "<script>"+appScript+"</script>", "") })
	routes.HandleFunc("POST "+base+"input", s.takeInput)
	routes.HandleFunc("GET "+base+"still/{name}", func(w http.ResponseWriter, r *http.Request) {
		if body, found := s.copies.Load(r.PathValue("name")); found {
			sendPage(w, "", body.(string))
		} else {
			http.NotFound(w, r)
		}
	})
	go func() { _ = s.server.Serve(listener) }()
	return s, nil
}

func sendPage(w http.ResponseWriter, script, body string) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	// This tells the measuring renderer that every device is sent the same, which saves it loads.
	w.Header().Set("Server", localsite.ServerName)
	fmt.Fprintf(w, document, style, script, body)
}

// takeInput answers with the markup of what follows.
func (s *site) takeInput(w http.ResponseWriter, r *http.Request) {
	var event struct{ ID, Value string }
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxEventBytes)).Decode(&event); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	if event.ID != "" {
		s.host.Handle(event.ID, event.Value)
	}
	body, err := markup(s.host.View())
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = io.WriteString(w, body)
}
