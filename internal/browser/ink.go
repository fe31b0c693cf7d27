package browser

import "github.com/koder-dev/koder-audit/contract"

var contentCapabilities []contract.Capability
