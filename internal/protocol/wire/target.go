package wire

import (
	"time"

	"github.com/koder-dev/koder-audit/contract"
	pb "github.com/koder-dev/koder-audit/internal/protocol/surfacepb"
)

// EncodeTarget is the request to open a target.
func EncodeTarget(t contract.Target) *pb.OpenRequest {
	return &pb.OpenRequest{
		Location: t.Location, Command: each(t.Command, text), Offline: t.Offline, AllowedOrigins: t.AllowedOrigins, Fresh: t.Fresh,
		Credentials: EncodeCredentials(t.Credentials), Selectors: t.Selectors, Secrets: each(t.Secrets, text),
		Wait: float64(t.Wait) / float64(time.Millisecond), Run: t.Run,
		Steps: each(t.Steps, func(s contract.Step) *pb.Step {
			return &pb.Step{
				Action: string(s.Action), Selector: s.Selector, Role: s.Role, Name: s.Name, Value: text(s.Value),
				Rows: s.Rows, Optional: s.Optional, Cautious: s.Cautious, Label: text(s.Label),
			}
		}),
	}
}

// DecodeTarget reverses EncodeTarget.
func DecodeTarget(r *pb.OpenRequest) contract.Target {
	return contract.Target{
		Location: r.GetLocation(), Command: r.GetCommand(), Offline: r.GetOffline(), AllowedOrigins: r.GetAllowedOrigins(), Fresh: r.GetFresh(),
		Credentials: DecodeCredentials(r.GetCredentials()), Selectors: r.GetSelectors(), Secrets: r.GetSecrets(),
		Wait: time.Duration(r.GetWait() * float64(time.Millisecond)), Run: r.GetRun(),
		Steps: each(r.GetSteps(), func(s *pb.Step) contract.Step {
			return contract.Step{
				Action: contract.Action(s.GetAction()), Selector: s.GetSelector(), Role: s.GetRole(), Name: s.GetName(), Value: s.GetValue(),
				Rows: s.GetRows(), Optional: s.GetOptional(), Cautious: s.GetCautious(), Label: s.GetLabel(),
			}
		}),
	}
}

// EncodeCredentials is part of the request to open a target, and of the answer to Keep.
func EncodeCredentials(c contract.Credentials) *pb.Credentials {
	return &pb.Credentials{
		Headers: texts(c.Headers), LocalStorage: texts(c.LocalStorage), SessionStorage: texts(c.SessionStorage), IndexedDb: text(c.IndexedDB),
		Cookies: each(c.Cookies, func(c contract.Cookie) *pb.Cookie {
			return &pb.Cookie{Name: text(c.Name), Value: text(c.Value), Path: text(c.Path), Secure: c.Secure, HttpOnly: c.HTTPOnly}
		}),
	}
}

// DecodeCredentials reverses EncodeCredentials.
func DecodeCredentials(c *pb.Credentials) contract.Credentials {
	return contract.Credentials{
		Headers: c.GetHeaders(), LocalStorage: c.GetLocalStorage(), SessionStorage: c.GetSessionStorage(), IndexedDB: c.GetIndexedDb(),
		Cookies: each(c.GetCookies(), func(c *pb.Cookie) contract.Cookie {
			return contract.Cookie{Name: c.GetName(), Value: c.GetValue(), Path: c.GetPath(), Secure: c.GetSecure(), HTTPOnly: c.GetHttpOnly()}
		}),
	}
}
