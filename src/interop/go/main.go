// A server on the official Go SDK. Its argument is "stateless" (for 2026-07-28) or "sessions" (for the 2025
// revisions, where the SDK turns each round into in-band asks, and can resume a stream).
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"os"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var effects, linkCalls atomic.Int64

var (
	form = &mcp.ElicitParams{Message: "Go ahead?", RequestedSchema: json.RawMessage(
		`{"type":"object","properties":{"reason":{"type":"string"}},"required":["reason"]}`)}
	link   = &mcp.ElicitParams{Mode: "url", Message: "Connect", URL: "https://example.com/connect", ElicitationID: "link-1"}
	sample = &mcp.CreateMessageParams{MaxTokens: 9,
		Messages: []*mcp.SamplingMessage{{Role: "user", Content: &mcp.TextContent{Text: "Hello?"}}}}
)

func text(said any) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: fmt.Sprint(said)}}}
}

func act(said any) *mcp.CallToolResult {
	effects.Add(1)
	return text(said)
}

func answered(response mcp.InputResponse) *mcp.CallToolResult {
	switch answer := response.(type) {
	case *mcp.ElicitResult:
		if answer.Action != "accept" {
			return text(answer.Action)
		}
		if reason, given := answer.Content["reason"]; given {
			return act(reason)
		}
		return act("ok")
	case *mcp.CreateMessageWithToolsResult:
		return act(answer.Content[0].(*mcp.TextContent).Text)
	case *mcp.ListRootsResult:
		return act(answer.Roots[0].Name)
	}
	return text(fmt.Sprintf("unexpected %T", response))
}

func main() {
	sessions := os.Args[1] == "sessions"
	options := &mcp.StreamableHTTPOptions{Stateless: !sessions}
	if sessions {
		options.EventStore = mcp.NewMemoryEventStore(nil)
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "go", Version: "1"}, nil)
	tool := func(name string, body func(*mcp.CallToolRequest) (*mcp.CallToolResult, error)) {
		server.AddTool(&mcp.Tool{Name: name, InputSchema: json.RawMessage(`{"type":"object"}`)},
			func(_ context.Context, call *mcp.CallToolRequest) (*mcp.CallToolResult, error) { return body(call) })
	}

	tool("count", func(*mcp.CallToolRequest) (*mcp.CallToolResult, error) { return text(effects.Load()), nil })
	tool("ping", func(call *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return text("pong"), call.Session.Ping(context.Background(), nil)
	})
	tool("links", func(*mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		if linkCalls.Add(1)%2 == 1 {
			return nil, mcp.URLElicitationRequiredError([]*mcp.ElicitParams{link})
		}
		return act("ok"), nil
	})
	for name, ask := range (mcp.InputRequestMap{"form": form, "url": link, "sampling": sample, "roots": &mcp.ListRootsParams{}}) {
		tool(name, func(call *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			if response, given := call.Params.InputResponses["ask"]; given {
				return answered(response), nil
			}
			return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{"ask": ask}}, nil
		})
	}

	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, options)
	log.Fatal(http.ListenAndServe("127.0.0.1:"+os.Getenv("PORT"), handler))
}
