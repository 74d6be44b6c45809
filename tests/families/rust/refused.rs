// A value that is used after it has moved.
fn main() {
    let text = String::new();
    drop(text);
    drop(text);
}
