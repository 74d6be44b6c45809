// An address, and then a panic in the library.
package main

import "strings"

var kept = new(int)

func main() {
	kept = new(int)
	println(kept)
	println(strings.Repeat("x", *kept-1))
}
