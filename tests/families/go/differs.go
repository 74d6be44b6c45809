// Since Go 1.22 each turn of a loop has a variable of its own.
package main

func main() {
	var later []func() int
	for i := 0; i < 2; i++ {
		later = append(later, func() int { return i })
	}
	println(later[0]())
}
