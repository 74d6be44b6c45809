// A variable that is never used.
package main

func main() {
	unused := 1
}
