//go:build geckodriver

package webdriver_test

func init() { firefox.driver = []string{"geckodriver", "--websocket-port=0"} }
