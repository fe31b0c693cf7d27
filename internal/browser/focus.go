package browser

import "github.com/koder-dev/koder-audit/contract"

var inputCapabilities []contract.Capability
